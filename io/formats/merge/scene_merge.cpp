#include "io/formats/merge/scene_merge.h"

#include "io/formats/json/text_decoding.h"
#include "io/formats/line_diff.h"
#include "io/formats/merge/design_merge.h"
#include "io/formats/merge/implied_values.h"
#include "io/formats/merge/renumbering.h"
#include "io/formats/merge/unnumbered_items.h"
#include "io/formats/topple/scene_file.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

QByteArray textWith(const SceneFile& file, const std::vector<FileComment>& comments) {
    return toQtBytes(withComments(writeToppleScene(file), file.design, comments));
}

/// A moment cannot be merged. Where both sides have one of their own, theirs becomes a snapshot.
SceneFile mergedMoments(const SceneFile& base, const SceneFile& ours, const SceneFile& theirs, Strings& notes) {
    SceneFile merged{.moment = ours.moment == base.moment ? theirs.moment : ours.moment};
    const auto holds = [](const std::vector<Snapshot>& list, const Snapshot& wanted) {
        return std::ranges::any_of(
            list, [&](const Snapshot& each) { return each.name == wanted.name && *each.moment == *wanted.moment; });
    };
    for (const Snapshot& snapshot : ours.snapshots) {
        if (holds(theirs.snapshots, snapshot) || !holds(base.snapshots, snapshot))
            merged.snapshots.push_back(snapshot);
    }
    const auto addTheirs = [&](Snapshot snapshot) {
        while (std::ranges::count(merged.snapshots, snapshot.name, &Snapshot::name) > 0)
            snapshot.name += " (theirs)";
        return merged.snapshots.emplace_back(std::move(snapshot)).name;
    };
    for (const Snapshot& snapshot : theirs.snapshots) {
        if (!holds(ours.snapshots, snapshot) && !holds(base.snapshots, snapshot))
            addTheirs(snapshot);
    }
    if (theirs.moment && theirs.moment != base.moment && theirs.moment != merged.moment)
        notes.push_back(fmt::format("both sides saved a moment; theirs is now the snapshot \"{}\"",
                                    addTheirs({"Their moment", std::make_shared<const Moment>(*theirs.moment)})));
    return merged;
}

void noteSharedNames(const Scene& base, const Scene& ours, const Scene& theirs, Strings& notes) {
    std::set<std::string> added;
    for (const Body& body : ours.bodies) {
        if (!theirs.contains(body.id) && !body.name.empty())
            added.insert(body.name);
    }
    for (const Body& body : base.bodies)
        added.erase(body.name);
    for (const Body& body : theirs.bodies) {
        if (!ours.contains(body.id) && added.erase(body.name) > 0)
            notes.push_back(fmt::format("both sides added a body named \"{}\"", firstCharacters(body.name, 40)));
    }
}

QByteArray withConflictMarkers(const QByteArray& ours, const QByteArray& theirs) {
    const QStringList own = QString::fromUtf8(ours).split('\n');
    const QStringList other = QString::fromUtf8(theirs).split('\n');
    QStringList lines;
    qsizetype done = 0;
    for (const Hunk& hunk : hunksBetween(own, other)) {
        lines << own.mid(done, hunk.firstRemoved - done) << "<<<<<<< ours" << own.mid(hunk.firstRemoved, hunk.removed);
        lines << "=======" << other.mid(hunk.firstAdded, hunk.added) << ">>>>>>> theirs";
        done = hunk.firstRemoved + hunk.removed;
    }
    return (lines << own.mid(done)).join('\n').toUtf8();
}

/// Whether the text spells the merged scene, but for the order of items and the ids of those that have none.
bool spells(const QByteArray& text, const SceneFile& merged) {
    MergeInput typed = MergeInput::read(text, "");
    const NewIds ids = idsInBase({merged}, typed);
    bool hasTheSameItems = true;
    Kinds::forEach([&]<class Item>() {
        hasTheSameItems &= ofKind<Item>(typed.design()).size() == ofKind<Item>(merged.design).size();
        for (const Item& item : ofKind<Item>(typed.design()))
            hasTheSameItems &= ids.contains(item.id);
    });
    if (!hasTheSameItems)
        return false;
    typed.renumber(ids);
    Kinds::forEach([&]<class Item>() {
        const Table<Item> items = std::exchange(ofKind<Item>(typed.file.design), {});
        for (const Item& item : ofKind<Item>(merged.design))
            ofKind<Item>(typed.file.design).put(*items.find(item.id));
    });
    return writeToppleScene(typed.file) == writeToppleScene(merged);
}

/// Returns the merge of the files' lines, which keeps their layout, if that spells the merged scene.
std::optional<QByteArray> mergedAsTyped(const QByteArray& base, const QByteArray& ours, const QByteArray& theirs,
                                        const SceneFile& merged) {
    const auto linesOf = [](const QByteArray& bytes) {
        return toQt(decodeText(viewOf(bytes)).utf8).replace("\r\n", "\n").split('\n');
    };
    const auto takeBoth = [](const QStringList& own, const QStringList& other, qsizetype) { return own + other; };
    const QByteArray text = mergedLines(linesOf(base), linesOf(ours), linesOf(theirs), takeBoth)
                                .join(ours.contains("\r\n") ? "\r\n" : "\n")
                                .toUtf8();
    bool agrees = false;
    failureOf([&] { agrees = spells(text, merged); });
    return agrees ? std::optional(text) : std::nullopt;
}

std::shared_ptr<const FrameLog> mergedRecording(const SceneFile& base, const SceneFile& ours, const SceneFile& theirs,
                                                Strings& notes) {
    const auto framesOf = [](const SceneFile& file) { return writeToppleScene({.recording = file.recording}); };
    if (framesOf(ours) == framesOf(base))
        return theirs.recording;
    if (framesOf(theirs) != framesOf(base) && framesOf(theirs) != framesOf(ours))
        notes.emplace_back("both sides have a recording of their own; ours is kept, and theirs stays in their commit");
    return ours.recording;
}

} // namespace

MergeResult mergeScenes(const QByteArray& base, const QByteArray& ours, const QByteArray& theirs) {
    MergeInput own = MergeInput::read(ours, "ours");
    MergeInput other = MergeInput::read(theirs, "theirs");
    const QByteArray ownText = textWith(own.file, own.comments);
    const QByteArray otherText = textWith(other.file, other.comments);
    const bool isOursTyped = QByteArray(ours).replace("\r\n", "\n") != ownText;
    const bool isTheirsTyped = QByteArray(theirs).replace("\r\n", "\n") != otherText;
    MergeResult result;
    if (base.trimmed().isEmpty()) { // git gives an empty base for a file that both sides have added.
        result.text = withConflictMarkers(ownText, otherText);
        if (result.text != ownText)
            result.conflicts = {"both sides added this file, so it has no common version"};
        return result;
    }
    MergeInput old = MergeInput::read(base, "base");
    alignIds(old, own, other, result.notes);
    own.renumber(idsOfReplacements(old.design(), own.design(), other.design()));
    other.renumber(idsOfReplacements(old.design(), other.design(), own.design()));
    renumberClashes(old.design(), own.design(), other, result.notes);
    noteSharedNames(old.design(), own.design(), other.design(), result.notes);

    // A side that Topple has saved has lost the comments, but nobody deleted them.
    for (MergeInput* side : {&own, &other}) {
        if (side->comments.empty() && !(side == &own ? isOursTyped : isTheirsTyped))
            std::ranges::copy_if(old.comments, std::back_inserter(side->comments),
                                 [side](const FileComment& each) { return side->design().contains(each.item); });
    }
    const std::vector<FileComment> comments = mergedComments(old.comments, own.comments, other.comments);
    const ImpliedValues implied(old, own, other);
    const auto editsOf = [&](const MergeInput& side) {
        Scene design = side.design();
        implied.copyTo(design, old.design());
        return design;
    };
    SceneFile merged = mergedMoments(old.file, own.file, other.file, result.notes);
    merged.recording = mergedRecording(old.file, own.file, other.file, result.notes);
    const auto mergedText = [&](MergeSide winner, Strings& conflicts) {
        merged.design = mergeDesigns(old.design(), editsOf(own), editsOf(other), winner, conflicts);
        implied.deriveIn(merged.design);
        std::ranges::copy_if(own.design().unknown, std::back_inserter(merged.design.unknown),
                             [](const UnknownKey& key) { return key.group == "moment"; });
        return textWith(merged, comments);
    };
    try {
        result.text = mergedText(MergeSide::Ours, result.conflicts);
        if (Strings again; !result.conflicts.empty())
            result.text = withConflictMarkers(result.text, mergedText(MergeSide::Theirs, again));
        else if (isOursTyped && isTheirsTyped)
            result.text = mergedAsTyped(base, ours, theirs, merged).value_or(result.text);
    } catch (const FileError& error) {
        result.conflicts.push_back("the two sides do not fit together, so all their differences are marked: " +
                                   error.problems.front().text());
        result.text = withConflictMarkers(textWith(own.file, comments), textWith(other.file, comments));
    }
    return result;
}

} // namespace topple
