#include "widgets/common/save_dialog.h"

#include "io/formats/file_names.h"
#include "widgets/common/plain_text.h"

#include <QFileDialog>

namespace topple {

QString askForSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& kind,
                       const QString& suffix) {
    QFileDialog dialog(parent, title, {}, QString("%1 (*.%2)").arg(kind, suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(suggestion);
    const QString ending = suffix.section('.', -1);
    while (dialog.exec() == QDialog::Accepted) {
        QString path = dialog.selectedFiles().value(0);
        if (fitOfName(path, ending) != NameFit::Misleads)
            return path;
        PlainMessageBox(parent, title, tr("Choose another name: %1.").arg(adviceOnName(path, ending)), QMessageBox::Ok)
            .exec();
    }
    return {};
}

} // namespace topple
