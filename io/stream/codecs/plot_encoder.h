#pragma once

#include "io/formats/json/json_writer.h"
#include "model/core/bytes.h"
#include "model/history/frame.h"
#include "model/history/recording.h"

namespace topple {

/// Encodes the last ten seconds or more of the scene's first plots, thinned out to at most 30 samples a second.
class PlotEncoder {
public:
    static constexpr std::size_t kMaxPlots = 8;

    /// Describes the plots to viewers, with the place of each plot's values within a sample.
    static void describe(JsonWriter& out, const Frame& frame);

    /// Encodes the value of each plot at exactly the frame's step, which the samples may skip.
    static Bytes figuresOf(const Frame& frame, const Recording& recording);

    /// Returns the new samples, if there are any. After a jump in time the encoder starts over.
    Bytes advance(const Frame& frame, const Recording& recording, bool jumped);
    Bytes keyframe() const { return section(true, samples_.size()); }
    bool isOutdatedBy(const Recording& recording) const {
        return !columns_.empty() && recording.revision() != revision_;
    }

private:
    using Column = std::pair<Probe, TakeRole>;
    struct Sample {
        std::int64_t step = 0;
        std::vector<float> values;
    };

    /// Lists the plots, then the quantities that they are drawn against, and then both again for the ghost.
    static std::vector<Column> columnsOf(const Frame& frame);
    Bytes section(bool replaces, std::size_t newestCount) const;

    std::vector<Column> columns_;
    std::deque<Sample> samples_;
    std::uint64_t revision_ = 0;
};

} // namespace topple
