#include "io/formats/topple/trials_json.h"

#include "model/core/formula.h"

namespace topple {

void writeTrials(JsonWriter& out, const Trials& trials) {
    out.key("columns").beginArray(JsonWriter::Layout::Inline);
    for (const std::string& column : trials.columns)
        out.value(column);
    out.end()
        .field("when", trials.when)
        .field("x", trials.x)
        .field("y", trials.y)
        .field("fit", kFitNames[std::size_t(trials.fit)]);
    if (const auto& range = trials.range)
        out.key("range")
            .beginObject(JsonWriter::Layout::Inline)
            .field("control", range->control)
            .field("from", range->from)
            .field("to", range->to)
            .field("count", range->count)
            .end();
    out.key("rows").beginArray();
    for (const auto& row : trials.rows) {
        out.beginArray(JsonWriter::Layout::Inline);
        for (const std::optional<double>& cell : row)
            cell ? out.value(*cell) : out.null();
        out.end();
    }
    out.end();
}

Trials readTrials(const Json& json, ItemReader& items) {
    const auto wholeAt = [](const Json& value, std::int64_t usual, std::int64_t low, std::int64_t high) {
        if (value.toInteger(usual) < low || value.toInteger(usual) > high)
            value.fail(fmt::format("must be from {} to {}", low, high));
        return value.toInteger(usual);
    };
    const auto numberAt = [](const Json& value) {
        if (!(std::abs(value.toDouble()) < 1e30))
            value.fail("must be a finite number");
        return value.toDouble();
    };
    ObjectReader object(json, items.version());
    const Json columns = object.take("columns").optionalList();
    const Json rows = object.take("rows").optionalList();
    if (columns.size() > kMaxTrialColumns || rows.size() > kMaxTrialRows)
        json.fail(fmt::format("may have at most {} rows and {} columns", kMaxTrialRows, kMaxTrialColumns));

    Trials trials{.when = object.take("when").toString({}),
                  .x = std::size_t(wholeAt(object.take("x"), 0, 0, kMaxTrialColumns - 1)),
                  .y = std::size_t(wholeAt(object.take("y"), 1, 0, kMaxTrialColumns - 1))};
    if (const auto when = Formula::parse(trials.when);
        !trials.when.empty() && std::holds_alternative<std::string>(when))
        json["when"].fail(std::get<std::string>(when));
    for (const Json& column : columns)
        trials.columns.push_back(firstCharacters(column.toString(), 400));
    for (const Json& row : rows) {
        if (row.expectArray().size() != columns.size())
            row.fail(fmt::format("has {} cells, and there are {} columns", row.size(), columns.size()));
        trials.rows.emplace_back();
        for (const Json& cell : row)
            trials.rows.back().push_back(cell.hasValue() ? std::optional(numberAt(cell)) : std::nullopt);
    }
    const Json fit = object.take("fit");
    const auto kind = std::ranges::find(kFitNames, fit.toString("none")) - kFitNames.begin();
    if (kind == std::ssize(kFitNames))
        fit.fail("must be none, line, parabola or power");
    trials.fit = FitKind(kind);
    if (const Json range = object.take("range"); range.hasValue())
        trials.range = {range.expectObject()["control"].toString(), float(numberAt(range["from"])),
                        float(numberAt(range["to"])), int(wholeAt(range["count"], 5, 2, kMaxTrialsInARange))};
    items.dropUnknown(object);
    return trials;
}

} // namespace topple
