i + j
i - j
i * j
i / j
i % j
mod(i, j)
-i
+i
abs(i)
sign(i)
round(i)
round(i, n)
d + e
d - e
d * e
d / e
d / i
i / 7.0
d % e
mod(d, n)
-d
+d
abs(d)
sign(d)
round(d)
round(d, n)
trunc(d)
trunc(d, n)
floor(d)
ceil(d)
ceiling(d)
d * 1e2 + .5 - 5. * 1.50e-3
x + y
x - y
x * y
x / y
x * d
i + x
-x
+x
abs(x)
sign(x)
round(x)
trunc(x)
floor(x)
ceil(x)
sqrt(x)
sqrt(i)
ln(x)
log(x)
exp(x)
power(x, y)
x ^ n
n ^ 2
i::numeric
i::double precision
i::smallint
cast(i as integer)
n::boolean
b::integer
d::bigint
d::float8
d::numeric(6, 2)
d::numeric(3)
x::bigint
nullif(nullif(abs(x), 'NaN'), 'Infinity')::numeric
x::text::float8
d::text::numeric
i::text::bigint
number::bigint
number::numeric
number::float8
word::boolean
g::text::uuid
replace(upper(g::text), '-', '')::uuid
s::uuid
s::varchar(3)
bin
i = j
i <> d
i != n
d < x
x <= y
s > t
day >= at
at < clock
g < '80000000-0000-0000-0000-000000000000'
bin < bin2
b = (i > 0)
i between n and j
d not between -1 and 1.5
n in (1, 2, j)
s not in ('a', '', t)
i is null
s is not null
i is distinct from j
d is not distinct from n
b is true
b is not false
b and i > 0
b or i > 0
not b
case when i > 0 then d when b then n end
case when j <> 0 then i / j else 0 end
case n when 1 then 'one' when 2 then s else 'other' end
coalesce(s, t, 'none')
coalesce(i, d, x)
coalesce(day, at)
nullif(s, t)
nullif(n, 2.0) / 4
greatest(i, d, 3)
least(s, t)
greatest(x, y)
least(at, at2, '2020-06-01')
s || t
s || i || b || d || x || day || at || clock || g
'it''s ' || "s"
concat(s, i, b, d, day, null, js, bin)
concat_ws(t, s, i, b)
lower(s)
upper(s)
length(s)
char_length(s)
octet_length(s)
octet_length(bin)
md5(s)
md5(bin)
reverse(s)
starts_with(s, t)
strpos(s, t)
position(t in s)
left(s, n)
right(s, n)
substr(s, n)
substr(s, n, m)
substring(s, n, m)
substring(s from n)
substring(s from n for m)
split_part(s, t, n)
split_part(s, 'a', n)
replace(s, t, 'xy')
translate(s, t, 'x😀')
translate(s, 'aa😀', t)
btrim(s)
ltrim(s, t)
rtrim(s, t)
trim(s)
trim(both t from s)
trim(leading from s)
trim(trailing 'a ' from s)
lpad(s, n)
lpad(s, n, t)
rpad(s, n, t)
s like 'a%'
s like '%_a_%'
s not like '%\%%'
s like '%.%'
s ilike '%ä%'
s not ilike 'A%'
s ~ '^a.*b$'
s ~* 'Ä|ab'
s !~ '[0-9]{2}'
s !~* '^[a-b]+'
substring(s from '[a-z]+')
substring(s from '(a|ab)(1)?')
regexp_replace(s, '\D', '', 'g')
regexp_replace(s, 'a|ab', t)
regexp_replace(s, '(a)(b)?', '<\2\1\&\\\3\x>', 'gi')
regexp_replace(s, 'b*', '-', 'g')
regexp_replace(s, '^.|.$', '', 'g')
day + n
n + day
day - n
day - date '2000-01-01'
day - '2000-01-01'
day + interval '1 month 2 hours'
day - n * interval '1 day'
clock + interval '-1 year 3 weeks'
clock - '90 minutes'::interval
at + n * interval '1 month'
at + interval '1 day' * n
at + '24 hours'
interval '1 month -1 day' + at
at - (interval '1 day' - interval '500 milliseconds')
at + (at2 - at)
at - at2 > interval '3 months' + interval '1 second'
extract(epoch from at - at2)
extract(epoch from clock - day)
extract(epoch from n * interval '7 months 1 day')
day::timestamp
day::timestamptz
clock::date
cast(clock as timestamp with time zone)
cast(at as timestamp without time zone)
at::date
at::text::timestamptz
at::text::timestamp
clock::text::timestamptz
at::text::date
(day || 'T02:30:00.1234565Z')::timestamptz
(day || ' 02:30')::timestamptz
('2023-02-' || 20 + abs(n))::date
at < 'infinity'
greatest(day, '-infinity')::timestamptz
at at time zone 'Asia/Kolkata'
clock at time zone 'Australia/Lord_Howe'
day at time zone 'UTC'
extract(year from at)
extract(quarter from day)
extract(month from clock)
extract(week from at)
extract(isoyear from day)
extract(day from at)
extract(doy from at)
extract(dow from day)
extract(isodow from clock)
extract(hour from at)
extract('minute' from clock)
extract(second from at)
extract(epoch from at)
extract(epoch from clock)
extract(epoch from day)
date_part('year', at)
date_part('hour', day)
date_part('dow', clock)
date_part('second', at)
date_part('epoch', at)
date_part('epoch', clock)
date_part('epoch', day)
date(at)
date(clock)
date_trunc('year', at)
date_trunc('quarter', clock)
date_trunc('month', day)
date_trunc('week', at)
date_trunc('day', at)
date_trunc('HOUR', at)
date_trunc('minute', clock)
date_trunc('second', at)
to_char(at, 'YYYY-MM-DD"T"HH24:MI:SS.MS')
to_char(clock, 'IYYY-"W"IW YY/Q DDD US')
to_char(day, 'YYYYMMDD')
make_date(2020 + n, m, 25 + n)
to_timestamp(n * 100000000::bigint + m / 7.0)
js
js::text::jsonb
js -> 'a'
js ->> 'a'
js -> word
js -> n
js ->> n
js -> 'a' -> 0 ->> 'bb'
js #> '{a, 0}'
js #>> '{-1,a}'
js ? 'a'
jsonb_typeof(js)
jsonb_array_length(js)
nullif(js ->> 'a', 'null')::jsonb
case when jsonb_typeof(js) <> 'null' then js::numeric end
case when jsonb_typeof(js) <> 'null' then js::bigint end
case when jsonb_typeof(js) <> 'null' then js::float8 end
case when jsonb_typeof(js) <> 'null' then js::boolean end
to_jsonb(s)
to_jsonb(x)
jsonb_build_array(i, d, b, day, at, clock, g, js, bin, 'a', null)
jsonb_build_object('k', s, t, js, 'a', i)
jsonb_build_object()
