name: garbled-purchases
description: Finds that too few events parse, so it takes the otherwise branch and logs a warning
parameters:
  minShare: 0.8 # Run it with --runtime-config minShare=0.4 to get totals all the same.
inputs:
  events.purchaseEvents: {format: lines, files: events.txt}
steps:
  - name: Parser
    sqlFile: parse.sql
    output: purchaseRecords
  - if: Parser.records_out >= $minShare * (select count(*) from events.purchaseEvents)
    then:
      - name: ByCustomer
        sql: select customer, sum(price) as total from Parser group by all
        output: customerPurchases
    otherwise:
      - {name: ProblemLogger, log: Too few events could be parsed, level: warn}
