#include "model/run/resume.h"

#include "model/scene/digest.h"

#include <QObject>

namespace topple {

Moment momentOf(const Engine& engine, std::int64_t step) {
    Moment moment = engine.state().moment(step);
    const QByteArray state = engine.capture();
    moment.engine = {Engine::version(state), momentDigest(engine.scene(), moment, state), state};
    return moment;
}

Resumed resume(const Scene& design, const Moment& moment) {
    const auto inexactly = [&](const QString& cause) {
        return Resumed{Engine(design, moment),
                       QObject::tr("the moment was taken from its readable values, and will not resume bit for bit: %1")
                           .arg(cause)};
    };
    if (!moment.engine)
        return inexactly(QObject::tr("it has no engine block"));
    const EngineBlock& block = *moment.engine;
    if (block.state.isEmpty() || block.engine.isEmpty())
        return inexactly(QObject::tr("its engine block is damaged"));
    if (block.engine != Engine::version(block.state))
        return inexactly(QObject::tr("it is from the engine %1, and this is %2")
                             .arg(block.engine.left(40), Engine::version(block.state)));
    if (block.digest != momentDigest(design, moment, block.state))
        return inexactly(QObject::tr("the design or the moment was edited after it was saved"));
    std::optional<Engine> engine = Engine::restore(design, block.state);
    if (!engine || !engine->releases().empty())
        return inexactly(QObject::tr("its engine block is damaged"));
    return {std::move(*engine), {}};
}

} // namespace topple
