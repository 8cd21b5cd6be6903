#include "app/window/help/manual_view.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace topple {
namespace {

constexpr int kManualWidth = 820;

} // namespace

ManualView::ManualView(QWidget* parent) : QTextBrowser(parent) {
    setWindowFlag(Qt::Window);
    setWindowTitle(tr("User Guide (Alt+Left goes back)"));
    setOpenExternalLinks(true);
    resize(kManualWidth, 640);
    setSource(QUrl("qrc:/docs/guide.md"));
}

QVariant ManualView::loadResource(int type, const QUrl& name) {
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource)
        return resource;
    const QImage image = QImage::fromData(resource.toByteArray());
    return image.scaledToWidth(std::min(image.width(), kManualWidth - 80), Qt::SmoothTransformation);
}

/// Qt's Markdown gives headings neither margins nor anchors, so this adds them.
void ManualView::doSetSource(const QUrl& url, QTextDocument::ResourceType type) {
    static const QRegularExpression punctuation(R"([^\w -])");
    QTextBrowser::doSetSource(url, type);
    document()->setDocumentMargin(24);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() == 0)
            continue;
        format.setTopMargin(20);
        format.setBottomMargin(8);
        QTextCursor(block).setBlockFormat(format);
        if (block.text().toLower().remove(punctuation).replace(' ', '-') == url.fragment())
            verticalScrollBar()->setValue(int(document()->documentLayout()->blockBoundingRect(block).top()));
    }
}

} // namespace topple
