#include "model/scene/validation.h"

#include "model/core/text.h"
#include "model/geometry/convex_pieces.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

std::string polygonProblem(const Points& points) {
    if (points.size() < 3)
        return "a polygon needs at least 3 points";
    if (points.size() > kMaxPolygonPoints)
        return fmt::format("a polygon may have at most {} points", kMaxPolygonPoints);
    if (!convexPieces(points).empty())
        return {};
    const Points outline = cleanOutline(points);
    if (outline.empty())
        return "the polygon has no area: its points lie on one line, or within millimetres of it";
    if (crossesItself(outline))
        return "the polygon's outline crosses itself";
    return "the polygon's outline folds back on itself, or is too thin to simulate";
}

std::string chainProblem(const Shape& shape) {
    if (shape.points.size() > kMaxChainPoints)
        return fmt::format("a chain may have at most {} points", kMaxChainPoints);
    const std::size_t needed = shape.loop ? 3 : 2;
    if (withoutDoubledPoints(shape.points, shape.loop).size() < needed)
        return fmt::format("this chain needs at least {} points that are 6 mm or more apart", needed);
    return {};
}

void addWithin(Problems& all, const std::string& prefix, const Problems& found) {
    for (const Problem& problem : found)
        all.push_back({prefix + problem.place, problem.cause});
}

std::string pictureProblem(const Scene& scene, const Patch& patch) {
    const auto bringsPicture = [](const Change<Image>& change) {
        return change.after && (!change.before || change.before->picture != change.after->picture);
    };
    if (std::ranges::none_of(ofKind<Image>(patch), bringsPicture))
        return {};
    PictureTally tally;
    for (const Picture& picture : picturesOf(scene))
        tally.add(picture);
    return tally.fault();
}

/// Whether the patch may have pulled something from under an item that it does not touch.
bool mayBreakReferences(const Patch& patch) {
    return patch.removes() || std::ranges::any_of(patch.joints, [](const Change<Joint>& change) {
               return change.before && change.after->type != change.before->type;
           });
}

} // namespace

Problems problemsOf(const World& world) {
    return rangeProblems(world);
}

Problems problemsOf(const Motion& motion) {
    return rangeProblems(motion);
}

Problems problemsOf(const Shape& shape) {
    Problems problems = rangeProblems(shape);
    if (!problems.empty())
        return problems;
    const std::string fault = shape.type == ShapeType::Polygon ? polygonProblem(shape.points)
                              : shape.type == ShapeType::Chain ? chainProblem(shape)
                                                               : std::string();
    if (!fault.empty())
        problems.push_back({"points", fault});
    return problems;
}

Problems problemsOf(const Scene& scene, const Patch& patch) {
    Problems problems;
    Kinds::forEach([&]<class Item>() {
        if (ofKind<Item>(scene).size() > Traits<Item>::info.limit)
            problems.push_back({{}, Traits<Item>::info.limitText()});
    });
    if (!problems.empty())
        return problems;
    if (scene.layers.size() > kLayerCount)
        problems.push_back({"layers", "a scene may have at most 32 layers"});
    if (scene.view.plots.size() > kMaxPlots)
        problems.push_back({{}, fmt::format("a scene may have at most {} plots", kMaxPlots)});
    if (const Trials& trials = scene.view.trials;
        trials.rows.size() > kMaxTrialRows || trials.columns.size() > kMaxTrialColumns)
        problems.push_back({{},
                            fmt::format("the table of trials may have at most {} rows and {} columns", kMaxTrialRows,
                                        kMaxTrialColumns)});
    if (scene.view.slides.size() > kMaxSlides)
        problems.push_back({{}, fmt::format("a scene may have at most {} slides", kMaxSlides)});
    if (const std::string fault = pictureProblem(scene, patch); !fault.empty())
        problems.push_back({{}, fault});
    for (const ItemRef item : patch.metadata)
        addWithin(problems, {}, rangeProblems(scene.metadata.of(item)));
    if (patch.world)
        addWithin(problems, "world.", problemsOf(scene.world));
    const bool checksAllReferences = mayBreakReferences(patch);
    Kinds::forEach([&]<class Item>() {
        const auto check = [&](const Item& item) {
            if (const Problems found = problemsOf(item, scene); !found.empty())
                addWithin(problems, describe(item) + ", ", found);
        };
        if (checksAllReferences && !referencesOf<Item>().empty()) {
            std::ranges::for_each(ofKind<Item>(scene), check);
            return;
        }
        for (const Change<Item>& change : ofKind<Item>(patch)) {
            if (change.after)
                check(*change.after);
        }
    });
    return problems;
}

Problems problemsOf(const Scene& scene) {
    return problemsOf(scene, patchBetween(Scene(), scene));
}

Problems problemsOf(const Body& body) {
    return problemsOf(body, Scene());
}

} // namespace topple
