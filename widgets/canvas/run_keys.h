#pragma once

#include "model/workspace/workspace.h"

#include <QKeyEvent>

namespace topple {

/// Passes keys on to the run's motors, thrusts, emitters and scripts.
class RunKeys {
public:
    explicit RunKeys(Workspace& workspace) : workspace_(workspace) {}

    /// Returns whether an item is bound to the key or a script names it, so that the key is not a shortcut. It stays a
    /// shortcut with Ctrl, Alt or Meta held, and so does Space while the run is paused.
    bool wants(const QKeyEvent& event) const;
    /// Returns false if the key is still free for another use.
    bool press(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    void releaseAll();

private:
    bool isBound(const QString& key) const;
    /// Returns the key's usual name, or its name in the keyboard layout if the scene is bound only to that.
    QString nameInScene(const QKeyEvent& event) const;
    bool anyScriptHas(const QString& text) const;
    void tellRun();

    Workspace& workspace_;
    /// The map's key is the place on the keyboard, as Shift may rename a key that is down.
    std::map<quint32, QString> held_;
    std::set<QString> told_;
};

} // namespace topple
