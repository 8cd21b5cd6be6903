#pragma once

#include <QByteArray>
#include <QString>

// The modules of resources/viewer are joined by patterns. So each import must be on one line and name what it takes,
// and each export must be a declaration.

namespace topple {

/// Returns one script of that module and all that it imports.
QByteArray joinedViewerScript(const QString& module);

/// Returns the viewer as one HTML file, up to where the caller's data goes. It runs that script, and may load nothing
/// but what the directives add to its content security policy.
QByteArray beginViewerPage(const QByteArray& script, const QByteArray& directives);
inline constexpr const char* kEndOfViewerPage = "</body>\n</html>\n";

} // namespace topple
