-- An event is: NAME bought QUANTITY ITEM for $PRICE
select
    words[1] as customer,
    try_cast(words[3] as bigint) as quantity,
    case when quantity <> 1 and ends_with(words[4], 's') then words[4][:-2] else words[4] end as product,
    try_cast(words[6][2:] as bigint) as price
from (select string_split(if(ends_with(line, ' '), rtrim(line), line), ' ') as words from events.purchaseEvents)
where len(words) = 6 and words[2] = 'bought' and words[5] = 'for' and starts_with(words[6], '$')
    -- Digits only: a cast alone would round 2.5 to 3.
    and regexp_full_match(words[3], '[0-9]+') and regexp_full_match(words[6], '\$[0-9]+')
    and quantity > 0 and price > 0
