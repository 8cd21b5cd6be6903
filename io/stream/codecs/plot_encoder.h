#pragma once

#include "model/run/frame.h"
#include "model/run/recording.h"

namespace topple {

/// The last ten seconds or more of the scene's first plots, thinned out to at most 30 samples a second.
class PlotEncoder {
public:
    static constexpr std::size_t kMaxPlots = 8;

    /// The new samples; empty if there are none. After a jump it starts over.
    QByteArray advance(const Frame& frame, const Recording& recording, bool jumped);
    QByteArray keyframe() const { return section(true, samples_.size()); }

private:
    struct Sample {
        std::int64_t step = 0;
        std::vector<float> values;
    };

    /// After an edit in a pause.
    bool isNewestOutdated(const Frame& frame, const Recording& recording) const;
    QByteArray section(bool replaces, std::size_t newestCount) const;

    std::vector<Probe> probes_;
    std::deque<Sample> samples_;
};

} // namespace topple
