from sharktoy.cli.reporter import Reporter


def test_a_problem_that_returns_is_reported_again_and_as_plain_text(capsys):
    with Reporter(activity=None) as reporter:
        for _ in range(2):
            reporter.warn("tty\x1b[2J is lost")
    assert capsys.readouterr().err == "sharktoy: warning: tty\\x1b[2J is lost\n" * 2
