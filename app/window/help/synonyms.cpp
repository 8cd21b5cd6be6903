#include "app/window/help/synonyms.h"

#include "io/tr.h"

namespace topple {

const QHash<QString, QString>& commandSynonyms() {
    static const QHash<QString, QString> synonyms{
        {"arrange.array", tr("grid repeat stack pyramid many")},
        {"arrange.color", tr("color paint fill")},
        {"arrange.drive", tr("car steer keyboard throttle engine")},
        {"arrange.fix", tr("static fixed anchor freeze immovable nail ground wall dynamic unfix")},
        {"arrange.material", tr("friction bounce bouncy restitution density weight ice rubber wood steel")},
        {"arrange.merge", tr("combine compound glue")},
        {"arrange.mirror", tr("flip reflect")},
        {"arrange.oneWay", tr("platform jump through")},
        {"arrange.smooth", tr("round curve spline")},
        {"arrows.forces", tr("free body diagram vectors normal weight")},
        {"edit.delete", tr("remove erase")},
        {"edit.duplicate", tr("clone")},
        {"file.examples", tr("demo sample lesson gallery")},
        {"file.export", tr("share hand out publish html web page website video movie mp4 gif record screenshot picture "
                           "image png svg csv game planck matter rube")},
        {"file.insert", tr("import image sprite texture background svg")},
        {"panel.bodies", tr("table spreadsheet list state")},
        {"panel.inspector", tr("properties settings mass gravity engine accuracy")},
        {"panel.joints", tr("table constraints")},
        {"panel.layers", tr("collision filter mask groups")},
        {"panel.outliner", tr("tree hierarchy")},
        {"panel.plots", tr("graph chart curve energy")},
        {"panel.script", tr("code lua program")},
        {"panel.shapes", tr("table fixtures")},
        {"panel.share", tr("stream phone qr audience broadcast")},
        {"present.start", tr("projector slideshow presentation")},
        {"run.reset", tr("restart")},
        {"tool.attractor", tr("magnet planet orbit gravity")},
        {"tool.box", tr("rectangle square block crate plank ramp")},
        {"tool.capsule", tr("pill stick limb")},
        {"tool.circle", tr("ball disc sphere")},
        {"tool.control", tr("slider button switch knob parameter")},
        {"tool.distance", tr("pendulum string stick link joint")},
        {"tool.emitter", tr("spawn spawner fountain")},
        {"tool.explosion", tr("bomb blast")},
        {"tool.fluid", tr("liquid buoyancy wind drag float")},
        {"tool.freehand", tr("sketch pencil brush")},
        {"tool.gear", tr("cog")},
        {"tool.grab", tr("hand throw drag")},
        {"tool.knife", tr("cut slice")},
        {"tool.label", tr("text caption note")},
        {"tool.motor", tr("spin engine rotate")},
        {"tool.path", tr("moving platform lift elevator")},
        {"tool.polygon", tr("triangle wedge")},
        {"tool.prismatic", tr("rail piston joint")},
        {"tool.protractor", tr("measure angle")},
        {"tool.revolute", tr("hinge axle pivot bearing joint nail")},
        {"tool.rope", tr("chain string cable")},
        {"tool.ruler", tr("measure length distance")},
        {"tool.select", tr("move rotate scale resize")},
        {"tool.slingshot", tr("launch impulse shoot")},
        {"tool.spring", tr("elastic bungee oscillator")},
        {"tool.terrain", tr("ground hill landscape chain track")},
        {"tool.thrust", tr("force push rocket thruster")},
        {"tool.tracer", tr("trail trajectory")},
        {"tool.velocity", tr("speed launch throw")},
        {"tool.vertex", tr("edit points corners reshape")},
        {"tool.weld", tr("glue attach stick fixate rigid joint")},
        {"tool.wheel", tr("car suspension axle tyre joint")},
        {"view.fit", tr("zoom all")},
        {"view.follow", tr("camera track")},
    };
    return synonyms;
}

} // namespace topple
