#pragma once

#include "io/exporters/exporter.h"
#include "io/exporters/shot.h"
#include "io/formats/disk.h"
#include "io/stream/codecs/compact_encoder.h"

namespace topple {

/// One HTML file: the viewer, and the compact stream of the run for resources/viewer/replay.js to play. All that comes
/// from the scene is in base64, so none of it can become markup.
class WebPage : public Exporter {
public:
    WebPage(const QString& path, const Shot& shot);

    void add(Player& player) override;
    void finish() override;

private:
    void writeReel();

    OutputFile file_;
    Shot shot_;
    CompactEncoder encoder_;
    std::int64_t done_ = 0;
    std::set<QString> pictures_;
    /// Messages with their lengths, from a keyframe on.
    QByteArray reel_;
    int reelMessages_ = 0;
    std::int64_t reelStep_ = 0;
    std::int64_t lastStep_ = 0;
    QByteArray ending_;
};

} // namespace topple
