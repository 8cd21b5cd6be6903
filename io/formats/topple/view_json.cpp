#include "io/formats/topple/view_json.h"

#include "io/formats/topple/property_writer.h"
#include "io/formats/topple/trials_json.h"
#include "model/fields/probes.h"

namespace topple {
namespace {

/// Writes into an open object.
void writeProbe(JsonWriter& out, const Probe& probe) {
    if (probe.item.kind != ItemKind::World)
        out.field(infoOf(probe.item.kind).one, probe.item.id);
    out.field("quantity", probe.key);
}

void writeSlides(JsonWriter& out, const std::vector<Slide>& slides) {
    out.key("slides").beginArray();
    for (const Slide& slide : slides) {
        out.beginObject(JsonWriter::Layout::Inline);
        if (!slide.file.empty())
            out.field("file", slide.file);
        if (!slide.snapshot.empty())
            out.field("snapshot", slide.snapshot);
        out.field("paused", slide.paused).end();
    }
    out.end();
}

Probe readProbe(ObjectReader& object) {
    Probe probe{.key = object.take("quantity").toString()};
    Kinds::forEach([&]<class Item>() {
        const Json id = object.take(Traits<Item>::info.one, Traits<Item>::info.fileVersion);
        if (id.hasValue() && probe.item == ItemRef())
            probe.item = {kKindOf<Item>, readId(id)};
    });
    return probe;
}

Plot readPlot(const Json& json, ItemReader& items) {
    ObjectReader object(json, items.version());
    Plot plot{readProbe(object)};
    if (const Json against = object.take("against", 2); against.hasValue()) {
        ObjectReader other(against, items.version());
        plot.against = readProbe(other);
        items.dropUnknown(other);
    }
    items.dropUnknown(object);
    return plot;
}

std::vector<Slide> readSlides(const Json& list, ItemReader& items) {
    if (list.size() > kMaxSlides)
        list.fail(fmt::format("a scene may have at most {} slides", kMaxSlides));
    std::vector<Slide> slides;
    for (const Json& json : list) {
        ObjectReader object(json, items.version());
        slides.push_back({object.take("file").toString({}), object.take("snapshot").toString({}),
                          object.take("paused").toBool(false)});
        items.dropUnknown(object);
    }
    return slides;
}

} // namespace

void readView(const Json& json, Scene& scene, ItemReader& items) {
    ObjectReader object(json, items.version());
    View& view = scene.view;
    items.read(object, view);
    for (const Json& corner : object.take("area").optionalList()) {
        const Vec2 point = readVector(corner);
        if (!(length(point) <= 2 * kWorldLimit))
            corner.fail("lies outside the world");
        (view.area ? *view.area : view.area.emplace()).add(point);
    }
    if (const Json follow = object.take("follow"); follow.hasValue() && scene.bodies.contains(BodyId{readId(follow)}))
        view.follow = BodyId{readId(follow)};
    else if (follow.hasValue())
        items.warn(follow, "there is no such body to follow");
    for (const Json& entry : object.take("plots").optionalList()) {
        const Plot plot = readPlot(entry, items);
        if (!fieldOf(plot, scene) || (plot.against && !fieldOf(*plot.against, scene)) || view.plots.size() == kMaxPlots)
            items.warn(entry, "this plot is left out: its quantity does not exist, or there are too many");
        else
            view.plots.push_back(plot);
    }
    view.slides = readSlides(object.take("slides", 2).optionalList(), items);
    if (const Json trials = object.take("trials", 3); trials.hasValue())
        view.trials = readTrials(trials, items);
    items.keepUnknown(object, "view", scene.unknown);
}

void writeView(JsonWriter& out, const Scene& scene) {
    const View& view = scene.view;
    if (view == View{} && std::ranges::count(scene.unknown, "view", &UnknownKey::group) == 0)
        return;
    out.key("view").beginObject();
    writeChangedProperties(out, view);
    if (view.area)
        out.key("area").beginArray(JsonWriter::Layout::Inline).value(view.area->low).value(view.area->high).end();
    if (view.follow)
        out.field("follow", number(*view.follow));
    if (!view.slides.empty())
        writeSlides(out, view.slides);
    if (view.trials != Trials()) {
        writeTrials(out.key("trials").beginObject(), view.trials);
        out.end();
    }
    writeUnknown(out, scene.unknown, "view");
    out.key("plots").beginArray();
    for (const Plot& plot : view.plots) {
        writeProbe(out.beginObject(JsonWriter::Layout::Inline), plot);
        if (plot.against) {
            writeProbe(out.key("against").beginObject(JsonWriter::Layout::Inline), *plot.against);
            out.end();
        }
        out.end();
    }
    out.end().end();
}

} // namespace topple
