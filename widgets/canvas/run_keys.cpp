#include "widgets/canvas/run_keys.h"

#include "model/run/keys.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/key_names.h"

namespace topple {
namespace {

quint32 placeOfKey(const QKeyEvent& event) {
    return event.nativeScanCode() != 0 ? event.nativeScanCode() : quint32(event.key());
}

bool isPlainKey(const QKeyEvent& event) {
    return !nameOfKey(event).isEmpty() &&
           !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

} // namespace

bool RunKeys::anyScriptHas(const QString& text) const {
    return std::ranges::any_of(ofKind<Script>(workspace_.design()), [&](const Script& script) {
        return script.enabled && toQt(script.source).contains(text);
    });
}

bool RunKeys::isBound(const QString& key) const {
    return anyScriptHas('"' + key + '"') || anyScriptHas('\'' + key + '\'') ||
           toQt(keysOf(workspace_.design())).contains(key);
}

QString RunKeys::nameInScene(const QKeyEvent& event) const {
    const QString usual = nameOfKey(event);
    const QString own = nameOfKeyInLayout(event);
    return own != usual && !isBound(usual) && isBound(own) ? own : usual;
}

bool RunKeys::wants(const QKeyEvent& event) const {
    if (!isPlainKey(event) || (event.key() == Qt::Key_Space && !workspace_.frame()->running))
        return false;
    return isBound(nameInScene(event)) || (event.key() == Qt::Key_Shift && isBound(kEitherShift));
}

bool RunKeys::press(const QKeyEvent& event) {
    const bool isWanted = wants(event);
    const bool isHeard =
        workspace_.frame()->running && event.key() != Qt::Key_Shift && isPlainKey(event) && anyScriptHas("onKey");
    // Shift also selects and constrains, and such a press must not discard the future of a rewound run.
    if (event.key() == Qt::Key_Shift && !workspace_.frame()->running && workspace_.frame()->inPast())
        return false;
    if (isWanted || isHeard) {
        held_.emplace(placeOfKey(event), nameInScene(event));
        tellRun();
    }
    return isWanted || isHeard;
}

void RunKeys::release(const QKeyEvent& event) {
    if (!event.isAutoRepeat() && held_.erase(placeOfKey(event)) > 0)
        tellRun();
}

void RunKeys::releaseAll() {
    held_.clear();
    tellRun();
}

void RunKeys::tellRun() {
    std::set<QString> down;
    for (const auto& [place, key] : held_) {
        down.insert(key);
        if (key.endsWith(kEitherShift))
            down.insert(kEitherShift);
    }
    for (const QString& key : told_) {
        if (!down.contains(key))
            workspace_.simulation().input(KeyChange{toStd(key), false});
    }
    for (const QString& key : down) {
        if (!told_.contains(key))
            workspace_.simulation().input(KeyChange{toStd(key), true});
    }
    told_ = std::move(down);
}

} // namespace topple
