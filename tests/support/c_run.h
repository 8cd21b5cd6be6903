#pragma once

#include "io/formats/registry.h"
#include "io/runtime/topple.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace topple::test {

/// Owns a run of the C interface.
class CRun {
public:
    explicit CRun(const QByteArray& text) : run_(topple_load(text.data(), text.size()), topple_free) {}
    explicit CRun(const Scene& scene) : CRun(writeScene({scene})) {}

    operator ToppleRun*() const { return run_.get(); }

    ToppleValue get(const char* name) const {
        ToppleValue value;
        topple_get(*this, name, &value);
        return value;
    }
    double number(const char* name) const { return get(name).number; }
    QString hash() const { return QJsonDocument::fromJson(topple_report(*this))["hash"].toString(); }
    bool restore(const QByteArray& text) const { return topple_restore(*this, text.data(), text.size()); }

private:
    std::unique_ptr<ToppleRun, void (*)(ToppleRun*)> run_;
};

} // namespace topple::test
