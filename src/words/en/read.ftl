### Why a file is refused, what was wrong with its records, and what was assumed.

advice_too_much = Export a shorter period.
advice_too_much_for_browser = That is more than a browser can hold. Have “runlens pack” write a snapshot of a part, with --from, --to or --task, and open that.
