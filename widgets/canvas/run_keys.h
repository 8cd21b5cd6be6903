#pragma once

#include "model/workspace/workspace.h"

#include <QKeyEvent>

namespace topple {

/// Passes keys on to the run's motors, thrusts, emitters and scripts.
class RunKeys {
public:
    explicit RunKeys(Workspace& workspace) : workspace_(workspace) {}

    /// Whether an item is bound to the key, or a script names it, so that it is no shortcut now. With Ctrl, Alt or
    /// Meta held it stays one, and so does Space while it is needed to play.
    bool wants(const QKeyEvent& event) const;
    /// False if the key is still free for another use.
    bool press(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    void releaseAll();

private:
    bool isBound(const QString& key) const;
    /// Its name in the layout, if the scene is bound only to that.
    QString nameInScene(const QKeyEvent& event) const;
    bool anyScriptHas(const QString& text) const;
    void tellRun();

    Workspace& workspace_;
    std::map<quint32, QString> held_; ///< By place on the keyboard, as Shift may rename a key that is down.
    std::set<QString> told_;
};

} // namespace topple
