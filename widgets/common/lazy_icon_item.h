#pragma once

#include <QListWidgetItem>

#include <functional>

namespace topple {

/// A list item that makes its icon only when it is shown.
class LazyIconItem : public QListWidgetItem {
public:
    LazyIconItem(const QString& text, std::function<QIcon()> icon) : QListWidgetItem(text), icon_(std::move(icon)) {}
    QVariant data(int role) const override {
        return role == Qt::DecorationRole ? icon_() : QListWidgetItem::data(role);
    }

private:
    std::function<QIcon()> icon_;
};

} // namespace topple
