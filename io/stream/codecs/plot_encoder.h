#pragma once

#include "io/formats/json/json_writer.h"
#include "model/history/frame.h"
#include "model/history/recording.h"

namespace topple {

/// The last ten seconds or more of the scene's first plots, thinned out to at most 30 samples a second.
class PlotEncoder {
public:
    static constexpr std::size_t kMaxPlots = 8;

    /// What viewers are told of the plots, and of where in a sample their values are.
    static void describe(JsonWriter& out, const Frame& frame);

    /// The value of each plot at the frame's very step, which the samples may skip.
    static QByteArray figuresOf(const Frame& frame, const Recording& recording);

    /// The new samples; empty if there are none. After a jump it starts over.
    QByteArray advance(const Frame& frame, const Recording& recording, bool jumped);
    QByteArray keyframe() const { return section(true, samples_.size()); }
    bool isOutdatedBy(const Recording& recording) const {
        return !columns_.empty() && recording.revision() != revision_;
    }

private:
    using Column = std::pair<Probe, TakeRole>;
    struct Sample {
        std::int64_t step = 0;
        std::vector<float> values;
    };

    /// The plots, then what they are drawn against, and then all of that again for the ghost.
    static std::vector<Column> columnsOf(const Frame& frame);
    QByteArray section(bool replaces, std::size_t newestCount) const;

    std::vector<Column> columns_;
    std::deque<Sample> samples_;
    std::uint64_t revision_ = 0;
};

} // namespace topple
