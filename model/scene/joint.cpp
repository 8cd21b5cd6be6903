#include "model/scene/joint.h"

#include <QObject>

namespace topple {

QString describe(const Joint& joint) {
    const QString text = QObject::tr("joint %1").arg(number(joint.id));
    return joint.name.isEmpty() ? text : text + " \"" + joint.name.left(40) + '"';
}

} // namespace topple
