#include "io/formats/merge/scene_merge.h"

#include "io/formats/json/text_decoding.h"
#include "io/formats/line_diff.h"
#include "io/formats/merge/comments.h"
#include "io/formats/merge/design_merge.h"
#include "io/formats/merge/renumbering.h"
#include "io/formats/topple/scene_file.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// Adds the kinds of which the file has an item without an id.
SceneFile readSide(const QByteArray& bytes, const char* name, std::set<ItemKind>& unnumbered) {
    try {
        const JsonDocument document(std::string_view(bytes.constData(), std::size_t(bytes.size())));
        if (!isToppleScene(document.root()))
            throw FileError({}, "this is no Topple scene");
        Kinds::forEach([&]<class Item>() {
            for (const Json& item : document.root()[Traits<Item>::info.many]) {
                if (!item["id"].exists())
                    unnumbered.insert(kKindOf<Item>);
            }
        });
        Report report;
        return readToppleScene(document.root(), pictureAsBytes, report);
    } catch (FileError& error) {
        error.fileName = name;
        throw;
    }
}

std::vector<FileComment> commentsIn(const QByteArray& bytes, const SceneFile& file) {
    return commentsOf(decodeText(viewOf(bytes)).utf8, file.design);
}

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

/// Returns the merge of the files' lines, which keeps their layout, if that spells the merged scene.
std::optional<QByteArray> mergedAsTyped(const std::array<QByteArray, 3>& sides, const QByteArray& merged) {
    const auto linesOf = [&](std::size_t side) { return QString::fromUtf8(sides[side]).split('\n'); };
    bool clashes = false;
    const auto giveUp = [&](const QStringList&, const QStringList&, qsizetype) {
        return clashes = true, QStringList();
    };
    const QByteArray text = mergedLines(linesOf(0), linesOf(1), linesOf(2), giveUp).join('\n').toUtf8();
    bool agrees = false;
    std::set<ItemKind> unnumbered;
    failureOf([&] { agrees = !clashes && toQtBytes(writeToppleScene(readSide(text, "", unnumbered))) == merged; });
    return agrees ? std::optional(text) : std::nullopt;
}

} // namespace

MergeResult mergeScenes(const QByteArray& base, const QByteArray& ours, const QByteArray& theirs) {
    std::set<ItemKind> unnumbered;
    SceneFile own = readSide(ours, "ours", unnumbered);
    SceneFile other = readSide(theirs, "theirs", unnumbered);
    std::vector<FileComment> ownComments = commentsIn(ours, own);
    std::vector<FileComment> otherComments = commentsIn(theirs, other);
    MergeResult result;
    if (base.trimmed().isEmpty()) { // git gives an empty base for a file that both sides have added.
        const QByteArray ownText = textWith(own, ownComments);
        result.text = withConflictMarkers(ownText, textWith(other, otherComments));
        if (result.text != ownText)
            result.conflicts = {"both sides added this file, so it has no common version"};
        return result;
    }
    const SceneFile old = readSide(base, "base", unnumbered);
    const auto renumberSide = [&](SceneFile& side, const NewIds& ids) {
        renumber(side, ids);
        renumber(&side == &own ? ownComments : otherComments, ids);
    };
    for (SceneFile* side : {&own, &other})
        renumberSide(*side, idsByContent(old.design, side->design, unnumbered));
    renumberSide(own, idsOfReplacements(old.design, own.design, other.design));
    renumberSide(other, idsOfReplacements(old.design, other.design, own.design));
    renumber(otherComments, renumberClashes(old.design, own.design, other, result.notes));
    const std::vector<FileComment> comments = mergedComments(commentsIn(base, old), ownComments, otherComments);
    noteSharedNames(old.design, own.design, other.design, result.notes);
    SceneFile merged = mergedMoments(old, own, other, result.notes);
    const auto framesOf = [](const SceneFile& file) { return writeToppleScene({.recording = file.recording}); };
    const bool keepsOurFrames = framesOf(own) != framesOf(old);
    merged.recording = keepsOurFrames ? own.recording : other.recording;
    if (keepsOurFrames && framesOf(other) != framesOf(old) && framesOf(other) != framesOf(own))
        result.notes.emplace_back(
            "both sides have a recording of their own; ours is kept, and theirs stays in their commit");
    const auto mergedText = [&](MergeSide winner, Strings& conflicts) {
        merged.design = mergeDesigns(old.design, own.design, other.design, winner, conflicts);
        std::ranges::copy_if(own.design.unknown, std::back_inserter(merged.design.unknown),
                             [](const UnknownKey& key) { return key.group == "moment"; });
        return textWith(merged, comments);
    };
    try {
        result.text = mergedText(MergeSide::Ours, result.conflicts);
        if (Strings again; !result.conflicts.empty())
            result.text = withConflictMarkers(result.text, mergedText(MergeSide::Theirs, again));
        else if (!comments.empty())
            result.text = mergedAsTyped({base, ours, theirs}, textWith(merged, {})).value_or(result.text);
    } catch (const FileError& error) {
        result.conflicts.push_back("the two sides do not fit together, so all their differences are marked: " +
                                   error.problems.front().text());
        result.text = withConflictMarkers(textWith(own, comments), textWith(other, comments));
    }
    return result;
}

} // namespace topple
