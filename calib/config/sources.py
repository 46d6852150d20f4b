"""The `sources` section: where results, odds and predictions come from."""

from calib.config.section import Section


class Sources(Section):
    pass
