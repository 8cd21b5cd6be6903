#pragma once

#include "tests/app/node_script.h"

#include <QUrl>

namespace topple::test {

/// The viewer in a phone-sized Chromium. Code that it runs has Playwright's `page`.
class Phone : public NodeScript {
public:
    explicit Phone(const QUrl& url) : NodeScript("phone.js", {QString::fromUtf8(url.toEncoded())}) {}

    QJsonValue valueOf(const QString& expression) { return run("return page.evaluate(() => " + expression + ")"); }
    bool comesToShow(const QString& condition) {
        return run("await page.waitForFunction(() => " + condition + "); return true").toBool();
    }

    void screenshot(const QString& name) {
        if (const QString target = qEnvironmentVariable("TOPPLE_SCREENSHOTS"); !target.isEmpty())
            run(QString("await page.waitForTimeout(500); await page.screenshot({path: '%1/%2.png', scale: 'css'})")
                    .arg(target, name));
    }
};

} // namespace topple::test
