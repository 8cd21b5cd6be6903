#pragma once

#include "io/exporters/exporter.h"
#include "io/file_error.h"
#include "model/workspace/qt_text.h"

namespace topple {

/// Keeps the failure of one exporter from ending a run that has other outputs. It throws no FileError.
class FailsafeExporter : public Exporter {
public:
    explicit FailsafeExporter(std::unique_ptr<Exporter> exporter) : exporter_(std::move(exporter)) {}

    void add(Player& player) override {
        attempt([&] { exporter_->add(player); });
    }
    void finish() override {
        attempt([&] { exporter_->finish(); });
    }
    /// The list is empty unless the exporter has failed.
    const QStringList& failure() const { return failure_; }

private:
    template <class Work>
    void attempt(const Work& work) {
        if (!exporter_)
            return;
        failure_ = toQt(failureOf(work));
        if (!failure_.isEmpty())
            exporter_.reset(); // Its unfinished file goes, and gives its room on the disk back.
    }

    std::unique_ptr<Exporter> exporter_;
    QStringList failure_;
};

} // namespace topple
