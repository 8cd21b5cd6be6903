#pragma once

#include "model/run/workspace.h"

#include <QKeyEvent>

namespace topple {

/// Passes the keys that motors are bound to on to the run.
class MotorKeys {
public:
    explicit MotorKeys(Workspace& workspace) : workspace_(workspace) {}

    /// Whether some joint is bound to the key. With Ctrl, Alt or Meta held it stays a shortcut.
    bool wants(const QKeyEvent& event) const;
    /// False if the key is not for a motor.
    bool press(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    void releaseAll();

private:
    Workspace& workspace_;
    std::set<QString> held_;
};

} // namespace topple
