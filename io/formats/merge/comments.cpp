#include "io/formats/merge/comments.h"

#include "model/core/json_parser.h"

#include <set>

namespace topple {
namespace {

/// A key of the outermost object, or an item in one of its lists.
struct CommentAnchor {
    std::string key;
    ItemRef item;
    std::size_t begin = 0;
    std::size_t end = 0; ///< The offset of its last character. For a list of items, that is still its key's.
};

struct FileOutline {
    std::vector<CommentAnchor> anchors;
    std::vector<std::string_view> comments; ///< They point into the text.
};

/// A scene's tables keep the order of the file's lists.
std::map<std::string, ItemRefs> itemsByKey(const Scene& scene) {
    std::map<std::string, ItemRefs> items;
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene))
            items[Traits<Item>::info.many].emplace_back(item.id);
    });
    return items;
}

FileOutline outlineOfFile(std::string_view text, const Scene& scene) {
    std::map<std::string, ItemRefs> items = itemsByKey(scene);
    FileOutline outline;
    std::span<const ItemRef> itemsLeft;
    bool expectsKey = false;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (const std::size_t length = jsonCommentLength(text.substr(at))) {
            outline.comments.push_back(text.substr(at, length));
            at += length - 1;
        } else if (character == '"') {
            const std::size_t begin = at;
            at += jsonStringLength(text.substr(at)) - 1;
            if (std::exchange(expectsKey, false)) {
                outline.anchors.push_back({std::string(text.substr(begin + 1, at - begin - 1)), {}, begin, at});
                itemsLeft = items[outline.anchors.back().key];
            }
        } else if (character == '{' || character == '[') {
            expectsKey = ++depth == 1;
            if (depth == 3 && !itemsLeft.empty()) {
                outline.anchors.push_back({outline.anchors.back().key, itemsLeft.front(), at});
                itemsLeft = itemsLeft.subspan(1);
            }
        } else if (character == '}' || character == ']') {
            --depth;
            if (depth > 1 || (depth == 1 && outline.anchors.back().item == ItemRef()))
                outline.anchors.back().end = at;
        } else if (character == ',') {
            expectsKey = depth == 1;
        }
    }
    return outline;
}

} // namespace

std::vector<FileComment> commentsOf(const std::string& text, const Scene& scene) {
    FileOutline outline = outlineOfFile(text, scene);
    if (outline.anchors.empty()) // The whole scene may be one JSON string.
        outline.anchors.emplace_back();
    std::vector<FileComment> comments;
    for (const std::string_view comment : outline.comments) {
        const auto offset = std::size_t(comment.data() - text.data());
        const auto next = std::ranges::upper_bound(outline.anchors, offset, {}, &CommentAnchor::begin);
        const auto previous = next == outline.anchors.begin() ? next : std::prev(next);
        // A comment belongs to what it is inside or ends the line of, and otherwise to what follows.
        const std::size_t lineStart = text.find_last_of("\r\n", offset) + 1;
        const auto anchor = next == outline.anchors.end() || lineStart <= previous->end ? previous : next;
        comments.push_back({anchor->key, anchor->item, replaced(trimmed(comment), "\r\n", "\n")});
    }
    return comments;
}

std::vector<FileComment> mergedComments(const std::vector<FileComment>& base, const std::vector<FileComment>& ours,
                                        const std::vector<FileComment>& theirs) {
    const std::set<FileComment> inBase(base.begin(), base.end());
    const std::set<FileComment> inOurs(ours.begin(), ours.end());
    const std::set<FileComment> inTheirs(theirs.begin(), theirs.end());
    std::vector<FileComment> merged;
    std::ranges::copy_if(ours, std::back_inserter(merged),
                         [&](const FileComment& each) { return inTheirs.contains(each) || !inBase.contains(each); });
    std::ranges::copy_if(theirs, std::back_inserter(merged),
                         [&](const FileComment& each) { return !inOurs.contains(each) && !inBase.contains(each); });
    return merged;
}

std::string withComments(const std::string& text, const Scene& scene, const std::vector<FileComment>& comments) {
    std::map<std::pair<std::string, ItemRef>, std::size_t> offsets;
    for (const CommentAnchor& anchor : outlineOfFile(text, scene).anchors)
        offsets[{anchor.key, anchor.item}] = anchor.begin;
    std::multimap<std::size_t, std::string> byOffset;
    for (const auto& [key, item, comment] : comments) {
        const auto found = offsets.find({key, offsets.contains({key, item}) ? item : ItemRef()});
        byOffset.emplace(found == offsets.end() ? 0 : found->second, comment);
    }
    std::string result;
    std::size_t done = 0;
    for (const auto& [offset, comment] : byOffset) {
        const std::size_t indent = offset == 0 ? 0 : offset - 1 - text.find_last_not_of(' ', offset - 1);
        result.append(text, done, offset - done).append(comment).append("\n").append(indent, ' ');
        done = offset;
    }
    return result.append(text, done);
}

} // namespace topple
