"""What a report may show on one pull request."""

from loose_ends.core.settle import Report
from loose_ends.github.api.replies import Pull
from loose_ends.reports.markup import Site


def site_of(pull: Pull, report: Report) -> Site:
    quote_logs = report.settings.quote_logs
    show_logs = quote_logs == "always" or (quote_logs == "private" and pull.repo.private)
    return Site(pull.repo.html_url, show_logs, public=not pull.repo.private, merged=pull.merged)
