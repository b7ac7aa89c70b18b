name: broken-prices
description: Fails on a price that is not a number, and so publishes nothing
inputs:
  shop.prices: {files: prices.csv, columns: {price: varchar}}
steps:
  - name: Products
    sql: select product from shop.prices
    output: products
  - name: Prices
    sql: select product, price::decimal(9, 2) as price from shop.prices
    output: prices
  - name: Dearest
    sql: select * from Prices order by price desc limit 1
    output: dearest
