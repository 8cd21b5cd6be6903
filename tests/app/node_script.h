#pragma once

#include "tests/support/paths.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>
#include <QUrl>

namespace topple::test {

/// A script of tests/browser/support that answers each line of code with a line of JSON. The window goes on running
/// while it is waited for.
class NodeScript {
public:
    NodeScript(const QString& name, const QStringList& arguments) {
        process_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        process_.start("node", QStringList{sourcePath("tests/browser/support/" + name)} + arguments);
    }
    ~NodeScript() {
        process_.closeWriteChannel();
        process_.waitForFinished();
    }

    /// Runs the body of a function. An error in it, or in a page, fails the test.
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

private:
    QProcess process_;
};

} // namespace topple::test
