#include "model/physics/box2d/library.h"

#include "model/physics/box2d/internals.h"

#include <QObject>

namespace topple {

QString box2dRelease() {
    const auto [major, minor, revision] = b2_version;
    // Releases 2.4.1 and 2.4.2 each give the number of the one before.
    const bool lags = major == 2 && minor == 4 && revision < 2;
    return QString("%1.%2.%3").arg(major).arg(minor).arg(revision + int(lags));
}

QString box2dMismatch() {
    const QString headers = internals::gearHasTolerance() ? "2.4.2" : "2.4.1";
    if (box2dRelease() == headers)
        return {};
    return QObject::tr("Topple was built with the headers of Box2D %1, but the library that was loaded is %2. "
                       "Build Topple again, or install Box2D %1")
        .arg(headers, box2dRelease());
}

} // namespace topple
