#include "widgets/canvas/motor_keys.h"

namespace topple {
namespace {

QString portableKeyName(const QKeyEvent& event) {
    return QKeySequence(event.key()).toString(QKeySequence::PortableText);
}

} // namespace

bool MotorKeys::wants(const QKeyEvent& event) const {
    const QString key = portableKeyName(event);
    if (key.isEmpty() || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const Table<Joint>& joints = workspace_.design().joints;
    return std::any_of(joints.begin(), joints.end(),
                       [&](const Joint& joint) { return joint.forwardKey == key || joint.reverseKey == key; });
}

bool MotorKeys::press(const QKeyEvent& event) {
    if (!wants(event))
        return false;
    if (const QString key = portableKeyName(event); held_.insert(key).second)
        workspace_.simulation().input(KeyChange{key, true});
    return true;
}

void MotorKeys::release(const QKeyEvent& event) {
    if (const QString key = portableKeyName(event); !event.isAutoRepeat() && held_.erase(key) > 0)
        workspace_.simulation().input(KeyChange{key, false});
}

void MotorKeys::releaseAll() {
    for (const QString& key : std::exchange(held_, {}))
        workspace_.simulation().input(KeyChange{key, false});
}

} // namespace topple
