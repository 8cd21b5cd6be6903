#pragma once

#include "io/exporters/exporter.h"
#include "io/formats/disk.h"

namespace topple {

/// JSON Lines, one for each event. The player must log contacts.
class EventLines : public Exporter {
public:
    explicit EventLines(const QString& path) : file_(path) {}

    void add(Player& player) override;
    void finish() override { file_.commit(); }

private:
    OutputFile file_;
};

} // namespace topple
