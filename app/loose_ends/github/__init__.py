"""Reading a pull request, finding its log, and publishing its ledger."""
