from readability.evaluation.conformance import check_pack


def test_the_pack_conforms():
    assert [finding for finding in check_pack("fr", timed=False) if not finding.passed] == []
