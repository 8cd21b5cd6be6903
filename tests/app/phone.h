#pragma once

#include "tests/support/paths.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>
#include <QUrl>

namespace topple::test {

/// The viewer in a phone-sized Chromium. The window goes on running while it is waited for.
class Phone {
public:
    explicit Phone(const QUrl& url) {
        process_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        process_.start("node", {sourcePath("tests/browser/support/phone.js"), QString::fromUtf8(url.toEncoded())});
    }
    ~Phone() {
        process_.closeWriteChannel();
        process_.waitForFinished();
    }

    /// The body of a function of Playwright's `page`. An error in it, or in the page, fails the test.
    QJsonValue run(const QString& code) {
        process_.write(code.toUtf8() + '\n');
        const bool answered = QTest::qWaitFor(
            [this] { return process_.canReadLine() || process_.state() == QProcess::NotRunning; }, 90'000);
        const QByteArray line = process_.readLine();
        const QJsonObject reply = QJsonDocument::fromJson(line).object();
        QTest::qVerify(answered && reply["faults"] == QJsonArray(), qPrintable(code), line.constData(), __FILE__,
                       __LINE__);
        return reply["answer"];
    }
    QJsonValue valueOf(const QString& expression) { return run("return page.evaluate(() => " + expression + ")"); }
    bool comesToShow(const QString& condition) {
        return run("await page.waitForFunction(() => " + condition + "); return true").toBool();
    }

    void screenshot(const QString& name) {
        if (const QString target = qEnvironmentVariable("TOPPLE_SCREENSHOTS"); !target.isEmpty())
            run(QString("await page.waitForTimeout(500); await page.screenshot({path: '%1/%2.png', scale: 'css'})")
                    .arg(target, name));
    }

private:
    QProcess process_;
};

} // namespace topple::test
