#include "io/formats/foreign/export.h"

#include "model/scene/mass.h"

#include <QObject>

namespace topple {

Scene sceneToExport(const SceneFile& file, Report& report) {
    if (!file.snapshots.empty())
        report.addMinor("snapshots", QObject::tr("this format has no snapshots"));
    if (file.design.view != View())
        report.addMinor("view", QObject::tr("this format has no title, description, camera or plots"));
    OtherKinds::forEach([&]<class Item>() {
        constexpr KindInfo kind = Traits<Item>::info;
        if (!ofKind<Item>(file.design).empty())
            (report.*(kind.affectsRun ? &Report::add : &Report::addMinor))(
                kind.many, QObject::tr("this format has no %1").arg(kind.plural()));
    });
    if (!file.design.world.isPlain())
        report.add("world",
                   QObject::tr("this format has no auto accuracy; set it to plain to see what a game will do"));
    else if (file.design.world.subSteps.value_or(1) != 1)
        report.add("world", QObject::tr("this format has no sub-steps"));
    if (file.moment && file.moment->step > 0)
        report.addMinor(
            "moment",
            QObject::tr("the scene is written as it is at step %1, without its start").arg(file.moment->step));
    Scene scene = file.moment ? sceneAt(file.design, *file.moment) : file.design;
    for (const Joint& joint : Table<Joint>(scene.joints)) {
        const auto massAt = [&](BodyId id) { return sprungMassOf(joint, scene.bodies.find(id)); };
        if (joint.stiffness > 0 || joint.damping > 0)
            scene.joints.put(withFrequency(joint, massAt(joint.bodyA), massAt(joint.bodyB)));
    }
    return scene;
}

void reportOwnJointFeatures(const Joint& joint, Report& report) {
    if (joint.hasKeys())
        report.add(describe(joint), QObject::tr("this format has no key bindings, so the motor is off"));
    if (joint.breakForce)
        report.add(describe(joint), QObject::tr("joints do not break in this format"));
}

} // namespace topple
