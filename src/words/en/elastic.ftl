### Reading from Elasticsearch or OpenSearch.
###
### "The cluster" and "it" are always one of those two, whose name stands before each sentence.

## How much to read

elastic_depth_fitting = Messages, or a summary if there are millions
elastic_depth_messages = Every message
elastic_depth_summary = A summary
elastic_summary_remark = It is a summary: its times are cut to the millisecond, and it has no events, meters or labels, nor job ids of runs that went well.

## The name of what was read. The pattern is that of the indexes' names.

elastic_name = { $pattern } on { $host }
elastic_name_without_host = { $pattern } on the cluster
# It is listed after the name, for the newest messages that Follow has fetched.
elastic_name_latest = the latest

## What is wrong with the address

elastic_address_has_login = The address must not hold a user or a password. Give those apart from it.
elastic_address_has_query = The address must end after its port or path, with no ? or #.
elastic_address_malformed = The address must look like https://search.example.org:9200.
elastic_dates_reversed = The first cycle is after the last, so there is nothing to read.
elastic_pattern_malformed = The index pattern must look like ecflow-client-*.

## Why nothing was read. A status is that of HTTP.

elastic_unreachable = It could not be reached: { $cause }.
elastic_silent = It gave no answer within { $seconds } seconds. Check the address and the cluster’s health, or try fewer days.
elastic_login = It asks for a login (status 401). Check the user and password, or the API key.
elastic_forbidden = It forbids this search (status 403). The user needs the right to read those indexes.
elastic_no_index = It has no index that fits “{ $pattern }”. Check the pattern.
elastic_empty = No message in “{ $pattern }” passes the dates and the task filter.
elastic_busy = It is still too busy after several tries (status { $status }). Try again later, or with fewer days.
elastic_timed_out = Its search timed out, so the result would not be whole. Try fewer days.
elastic_shards = Its search failed on some shards, so the result would not be whole: { $cause }.
elastic_interrupted = It lost its place in the search again and again: { $cause }. Try again, or with fewer days.
elastic_refused = It refused the search (status { $status }): { $cause }.
elastic_foreign = Its reply is not Elasticsearch’s or OpenSearch’s, and starts “{ $start }”. Check the address: Kibana’s will not do.
# It takes the place of the reply's start, in the entry above.
elastic_no_aggregation = a reply with no aggregation
elastic_cancelled = The read was cancelled.
elastic_too_many_attempts = It is past the limit of { $millions } million attempts. Choose fewer days or tasks.
# The problem is one from problems.ftl.
elastic_no_status_message = None of its { $count } { $count ->
    [one] document
   *[other] documents
} is a status message. { $problem }.
elastic_summary_needs_keyword = It cannot make a summary, since { $field } is not a keyword under one name in all of these indexes. Read every message, of fewer days or indexes.

## Causes, which follow the colon in the entries above

elastic_cause_none = it gives no reason
elastic_cause_redirect = it leads to another address, perhaps a login page
elastic_cause_other_server = the reply is not Elasticsearch’s or OpenSearch’s, so check the address
elastic_cause_expired = the search context expired
elastic_cause_gateway = a gateway lost a page (status { $status })
elastic_cause_messages_missing = it gave { $seen } of { $total } { $total ->
    [one] message
   *[other] messages
}
