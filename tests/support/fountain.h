#pragma once

#include "model/run/run.h"

#include <deque>

namespace topple::test {

/// A system that uses all that a run offers. Every tenth step it throws up a copy of the design's last body, and it
/// keeps the latest five. Where they land decides where the next ones start, so a wrong event changes the run.
class Fountain : public System {
public:
    static constexpr std::size_t kKept = 5;
    static SystemTypes alone();

    std::optional<Halt> beforeStep(Run& run) override;
    std::optional<Halt> afterStep(Run& run, const StepEvents& events) override;
    bool isIdle(const Run&) const override { return false; }
    bool wantsContacts(const Run&) const override { return true; }
    void capture(ByteWriter& out) const override;
    void restore(const Run& run, ByteReader& in) override;

private:
    std::deque<BodyId> thrown_;
    std::uint32_t contactHash_ = 0;
    std::uint32_t steps_ = 0;
};

} // namespace topple::test
