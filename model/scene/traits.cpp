#include "model/scene/traits.h"

#include <QCoreApplication>
#include <QLocale>

namespace topple {

QString KindInfo::singular() const {
    return QCoreApplication::translate("Kind", one);
}

QString KindInfo::plural() const {
    return QCoreApplication::translate("Kind", many);
}

QString KindInfo::limitText() const {
    return QObject::tr("a scene may have at most %1 %2")
        .arg(QLocale(QLocale::English).toString(qint64(limit)), plural());
}

} // namespace topple
