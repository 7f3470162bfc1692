### Reading from Elasticsearch or OpenSearch on the page. The words between two { $bold } are set in bold.

## The dialog

connect_title = Connect to Elasticsearch or OpenSearch
# $search names an index pattern and a host.
connect_link_warning = This link asks to read { $search }. Connect only if you trust that address, since your login goes to it.
connect_address = Address
connect_index = Index pattern
connect_from = From cycle
connect_up_to = Up to cycle
connect_tasks = Only tasks
# The label of the choice between every message and a summary.
connect_depth = Read
connect_user = User
connect_password = Password
connect_api_key = Or an API key
connect_note = The address is like https://search.example.org:9200. With no dates, all is read. Your login goes only there, and is never saved or shared.
connect_submit = Connect

## A cluster that cannot be reached. The names of settings must stay as they are.

# It follows “It could not be reached:”.
connect_request_failed = the connection failed, or the browser refused it
connect_needs_https = A page on https may not ask a cluster on http. Give the cluster https (xpack.security.http.ssl.enabled: true, or in OpenSearch plugins.security.ssl.http.enabled: true), or use “runlens pack --cluster”. It must also allow this site, { $origin }, in http.cors.allow-origin.
connect_needs_cors =
    If the cluster is up and its certificate is trusted, it must allow this site. Put these in elasticsearch.yml or opensearch.yml, and restart it:
    http.cors.enabled: true
    http.cors.allow-origin: "{ $origin }"
    http.cors.allow-headers: Authorization, Content-Type

## The notice while a cluster's data is loaded

connect_is_summary = { $bold }This is the cluster’s summary{ $bold }: its times are cut to the millisecond, and it has no events, meters or labels, nor job ids of runs that went well. A day or a task that you open is fetched in full.

## Follow, which keeps polling a cluster or hosted files for what is new

follow_start = Follow
follow_stop = Stop following
follow_is_on = { $bold }Following.{ $bold }
follow_heard_cluster = Last heard from the cluster on { $time } { $zone }.
follow_heard_host = The hosted files are as they were on { $time } { $zone }.
follow_poll_failed = The latest poll failed, so the data stays as it was, and Runlens keeps trying.
