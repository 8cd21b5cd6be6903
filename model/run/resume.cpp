#include "model/run/resume.h"

#include "model/run/capture_sections.h"
#include "model/run/digest.h"

#include <QObject>

namespace topple {

Moment momentOf(const Run& run) {
    Moment moment = run.readableMoment();
    const QByteArray state = run.capture();
    moment.engine = {captureVersion(state), momentDigest(run.design(), moment, state), state};
    return moment;
}

Resumed resume(const Scene& design, const Moment& moment, SystemTypes systems) {
    const auto inexactly = [&](const QString& cause) {
        return Resumed{Run(design, moment, systems),
                       QObject::tr("the moment was taken from its readable values, and will not resume bit for bit: %1")
                           .arg(cause)};
    };
    if (!moment.engine)
        return inexactly(QObject::tr("it has no engine block"));
    const EngineBlock& block = *moment.engine;
    if (block.state.isEmpty() || block.engine.isEmpty())
        return inexactly(QObject::tr("its engine block is damaged"));
    if (block.engine != captureVersion(block.state))
        return inexactly(QObject::tr("it is from the engine %1, and this is %2")
                             .arg(block.engine.left(40), captureVersion(block.state)));
    if (block.digest != momentDigest(design, moment, block.state))
        return inexactly(QObject::tr("the design or the moment was edited after it was saved"));
    std::optional<Run> run = Run::restore({moment.step, design, block.state, systems});
    if (!run || !run->engine().releases().empty())
        return inexactly(QObject::tr("its engine block is damaged"));
    return {std::move(*run), {}};
}

} // namespace topple
