### Reading from Elasticsearch or OpenSearch.

## How much to read

elastic_depth_fitting = Messages, or a summary if there are millions
elastic_depth_messages = Every message
elastic_depth_summary = A summary
