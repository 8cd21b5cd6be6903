#include "io/formats/merge/merge_input.h"

#include "io/formats/json/text_decoding.h"
#include "io/formats/merge/renumbering.h"
#include "io/formats/topple/scene_file.h"
#include "io/formats/topple/typed_defaults.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// A scene's tables keep the order of the file's lists.
template <class Item>
void noteOmissions(const Json& root, MergeInput& input) {
    const Table<Item>& items = ofKind<Item>(input.design());
    const Json list = root[Traits<Item>::info.many];
    // Images also stand inside bodies, and a list from a later file version is not read. Places then tell nothing.
    if (list.size() != items.size()) {
        if (std::ranges::any_of(list.elements(), [](const Json& json) { return !json["id"].hasValue(); })) {
            for (const Item& item : items)
                input.unnumbered.emplace(item.id);
        }
        return;
    }
    auto item = items.begin();
    for (const Json& json : list) {
        if (!json["id"].hasValue())
            input.unnumbered.emplace(item->id);
        if constexpr (std::is_same_v<Item, Joint>)
            input.impliedKeys[item->id] = keysImpliedByBodies(*item, json, int(root["version"].toInteger()));
        ++item;
    }
}

} // namespace

MergeInput MergeInput::read(const QByteArray& bytes, const char* name) {
    try {
        const JsonDocument document(viewOf(bytes));
        if (!isToppleScene(document.root()))
            throw FileError({}, "this is no Topple scene");
        Report report;
        MergeInput input{readToppleScene(document.root(), pictureAsBytes, report)};
        input.comments = commentsOf(decodeText(viewOf(bytes)).utf8, input.design());
        Kinds::forEach([&]<class Item>() { noteOmissions<Item>(document.root(), input); });
        return input;
    } catch (FileError& error) {
        error.fileName = name;
        throw;
    }
}

void MergeInput::renumber(const NewIds& ids) {
    const auto renumbered = [&ids](ItemRef item) {
        return ids.contains(item) ? ItemRef(item.kind, ids.at(item)) : item;
    };
    topple::renumber(file, ids);
    for (FileComment& comment : comments)
        comment.item = renumbered(comment.item);
    for (const ItemRef item : std::exchange(unnumbered, {}))
        unnumbered.insert(renumbered(item));
    for (auto& [joint, keys] : std::exchange(impliedKeys, {}))
        impliedKeys[renumbered(joint).joint()] = std::move(keys);
}

} // namespace topple
