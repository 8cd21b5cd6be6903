#pragma once

#include "io/exporters/exporter.h"
#include "io/formats/disk.h"

namespace topple {

/// A row for every moving body at every step.
class TrajectoryCsv : public Exporter {
public:
    explicit TrajectoryCsv(const QString& path) : file_(path) {}

    void add(Player& player) override;
    void finish() override { file_.commit(); }

private:
    OutputFile file_;
    QByteArray heading_ = "step,time,id,name,x,y,angle,vx,vy,angularVelocity,awake\n"; ///< Until it is written.
};

} // namespace topple
