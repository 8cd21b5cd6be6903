#include "io/formats/matter/matter_node.h"
#include "model/workspace/qt_text.h"

namespace topple::matter {

KeySet keySet(const QByteArray& keys) {
    KeySet set;
    for (const QByteArray& key : keys.split(' '))
        set.insert(key.toStdString());
    return set;
}

void readOwnData(const Node& owner, const KeySet& known, Extras& extras, const std::string& place, Report& report) {
    if (!owner.json().isObject())
        return;
    std::set<QString> taken{QString()};
    for (const CustomProperty& earlier : extras.custom)
        taken.insert(toQt(earlier.name));
    for (const Json value : owner.json()) {
        if (known.contains(value.key()) || !value.hasValue())
            continue;
        const QString name = QString::fromUtf8(value.key());
        if (value.isObject() || value.isArray() || taken.contains(name))
            report.addMinor(place, fmt::format("\"{}\" was dropped", toStd(name.left(40))));
        else if (value.isString() || value.isLongInteger())
            extras.custom.push_back({toStd(name), value.toString()});
        else if (value.isInteger())
            extras.custom.push_back({toStd(name), value.toInteger()});
        else if (value.isNumber())
            extras.custom.push_back({toStd(name), value.toDouble()});
        else
            extras.custom.push_back({toStd(name), value.toBool()});
    }
}

} // namespace topple::matter
