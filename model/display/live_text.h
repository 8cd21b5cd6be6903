#pragma once

#include "model/scene/world_state.h"

#include <QHash>

namespace topple {

/// Puts values in the place of their names in labels. A name that stands for nothing stays as it is.
class LiveText {
public:
    /// The state must outlive this.
    explicit LiveText(const WorldState& state) : state_(state) {}

    QString of(const Label& label);

private:
    std::optional<QString> valueNamed(const QString& name, BodyId carrier);
    std::optional<QString> fieldText(ItemRef item, const QString& key) const;
    std::optional<ItemRef> itemNamed(const QString& name);

    const WorldState& state_;
    QHash<QString, ItemRef> items_; ///< Filled when first needed.
};

/// The text of a label, with one and the same word in all its braces.
QString withoutValueNames(QString text);

} // namespace topple
