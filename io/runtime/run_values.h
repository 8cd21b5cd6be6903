#pragma once

#include "model/fields/lookup.h"
#include "model/history/player.h"

namespace topple {

/// Reads and sets the values of a player's run by name, for the runtime and the commands. A name is one that Lookup
/// finds, or "#12.speed" for a member of the body with that id. A function that refuses throws FileError, and changes
/// nothing.
class RunValues {
public:
    explicit RunValues(Player& player) : player_(player) {}

    /// Also takes "NAME.exists".
    Scalar get(const std::string& name);
    /// A name that only the copies of one prefab share sets them all, but for their overrides.
    void set(const std::string& name, double number);
    void set(const std::string& name, const std::string& text);

    /// Fills a draft of the design and gives it to the run. Returns false if it changes nothing. Errors begin with the
    /// name.
    bool edit(const std::string& name, const std::function<void(Draft&)>& fill);

private:
    Lookup& lookup();
    /// Whether the run has an item of this name or a body of this id. Disabled bodies do not count. Empty if the design
    /// has no such name either.
    std::optional<bool> exists(const std::string& item);
    /// Returns nothing for a value that a script or a body which has left may give at another step.
    std::vector<NamedValue> find(const std::string& name, bool isToBeSet);
    void change(const std::string& name, const std::function<void(const NamedValue&, Draft&)>& write);
    Draft newDraft(const Scene& scene);

    Player& player_;
    std::shared_ptr<const WorldState> lookedUpState_;
    std::optional<Lookup> lookup_; ///< It indexes the names of that state.
};

/// Spells a name that a user gave, as the place of an error.
std::string inQuotes(const std::string& name);

} // namespace topple
