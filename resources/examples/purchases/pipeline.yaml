# The task is the one in CDAP's workflow guide.
name: purchases
description: Parses purchase events and totals them by customer and by product
parameters:
  minShare: 0.8
inputs:
  events.purchaseEvents: {format: lines, files: events.txt}
steps:
  - name: Parser
    sqlFile: parse.sql
    output: purchaseRecords
  - if: Parser.records_out >= $minShare * (select count(*) from events.purchaseEvents)
    then:
      - fork:
          - - name: ByCustomer
              sql: select customer, sum(price) as total from Parser group by all
              output: customerPurchases
          - - name: ByProduct
              sql: select product, sum(price) as total from Parser group by all
              output: productPurchases
    otherwise:
      - {name: ProblemLogger, log: Too few events could be parsed, level: warn}
