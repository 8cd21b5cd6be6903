#include "model/run/keys.h"

#include <QRegularExpression>

namespace topple {

QStringList keysOf(const Scene& scene) {
    static const QRegularExpression named(R"((["'])(Left|Right|Up|Down|Space|Return|(?:Left |Right )?Shift|[A-Z])\1)");
    std::set<QString> keys;
    DrawnKinds::forEach([&]<class Item>() {
        for (const Property<Item>& property : propertiesOf<Item>()) {
            for (const Item& item : property.kind == ValueKind::Key ? ofKind<Item>(scene) : Table<Item>())
                keys.insert(std::get<QString>(property.get(item)));
        }
    });
    for (const Script& script : ofKind<Script>(scene)) {
        for (const QRegularExpressionMatch& match : named.globalMatch(script.enabled ? script.source : QString()))
            keys.insert(match.captured(2));
    }
    keys.erase(QString());
    return {keys.begin(), keys.end()};
}

} // namespace topple
