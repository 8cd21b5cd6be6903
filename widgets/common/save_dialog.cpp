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
    // Qt would read a name with double quotes as a list of files.
    const qsizetype nameStart = suggestion.lastIndexOf('/') + 1;
    dialog.selectFile(suggestion.left(nameStart) + suggestion.mid(nameStart).replace('"', '\''));
    const QString ending = suffix.section('.', -1);
    while (dialog.exec() == QDialog::Accepted) {
        QString path = dialog.selectedFiles().value(0);
        if (fitOfName(path, ending) != NameFit::Misleads) {
            // Qt takes the end of "lesson 3.1" for a suffix. The dialog opens again to ask about a file of the full
            // name.
            if (path.endsWith('.' + ending, Qt::CaseInsensitive))
                return path;
            path += path.endsWith(".topple") ? '.' + ending : '.' + suffix;
            if (!QFileInfo::exists(path))
                return path;
            dialog.selectFile(path);
            continue;
        }
        PlainMessageBox(parent, title, tr("Choose another name: %1.").arg(adviceOnName(path, ending)), QMessageBox::Ok)
            .exec();
    }
    return {};
}

} // namespace topple
