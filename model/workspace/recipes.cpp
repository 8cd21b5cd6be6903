#include "model/workspace/recipes.h"

#include "model/workspace/qt_text.h"

#include <QDir>
#include <QRegularExpression>

namespace topple {
namespace {

/// The body's name if that is unique and needs no escapes, or else its id.
QString luaKeyOf(BodyId id, const Scene& scene) {
    static const QRegularExpression plain(R"(\A[\w -]+\z)");
    const QString name = toQt(scene.nameOf(id));
    const bool isUnique = std::ranges::count(scene.bodies, toStd(name), &Body::name) == 1;
    return id == kWorld                       ? "\"name of a body\""
           : isUnique && name.contains(plain) ? '"' + name + '"'
                                              : QString::number(number(id));
}

} // namespace

Script Recipe::scriptFor(const Scene& scene, const Selected& selected) const {
    BodyId body = selected.bodies.empty() ? kWorld : *selected.bodies.begin();
    for (const Body& each : scene.bodies) {
        if (selected.bodies.empty() && each.type == BodyType::Dynamic && each.enabled)
            body = each.id;
    }
    BodyId base = kWorld;
    for (const Joint& joint : scene.joints) {
        if (base == kWorld && (joint.bodyA == body || joint.bodyB == body))
            base = joint.bodyA == body ? joint.bodyB : joint.bodyA;
    }
    return {.name = toStd(title.toLower()),
            .source =
                toStd(QString(source).replace("$BODY", luaKeyOf(body, scene)).replace("$BASE", luaKeyOf(base, scene)))};
}

const std::vector<Recipe>& allRecipes() {
    static const std::vector<Recipe> recipes = [] {
        std::vector<Recipe> all;
        for (const QFileInfo& entry : QDir(":/recipes").entryInfoList(QDir::Files, QDir::Name)) {
            QFile file(entry.filePath());
            if (file.open(QIODevice::ReadOnly)) // Such as 01-Score-on-Entry.lua
                all.push_back({entry.baseName().mid(3).replace('-', ' '), QString::fromUtf8(file.readAll())});
        }
        return all;
    }();
    return recipes;
}

} // namespace topple
