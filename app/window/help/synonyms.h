#pragma once

#include <QHash>
#include <QString>

namespace topple {

/// Gives the other words under which people look for a command. The key is the object name of its action.
const QHash<QString, QString>& commandSynonyms();

} // namespace topple
