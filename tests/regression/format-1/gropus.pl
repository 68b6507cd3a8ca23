% Extraction rules for rapier. This file is data: it is read and checked, and never run.
% You may edit it. Rules that say `always` or `never` win over learned ones, for example:
%     rule(not_tba, never, [slot(speaker, [word(tba)])]).
% Under each learned rule stand its right and wrong matches in training, and an example.
rapier([format(1), learner(gropus), language(en), tagger(brill), wordnet('3.0')]).

slot(date, [longest(7), numbers(whole)]).

rule(date_1, enough, [slot(date, [shape(capitalized), word(','), shape(capitalized), shape(digits)]), any,
        not_followed_by([shape(digits4)])]).
    counts(date_1, 18, 0, ', 2 pm on [Wednesday, Feb 5]. Lena Fairweather will').
rule(date_2, enough, [word(on), slot(date, [chunk(np)], [first(shape(letters)), has(shape(digits))])]).
    counts(date_2, 10, 1, 'a trigger" on [Wednesday 9 April] at 16:00').
rule(date_3, enough, [slot(date, [element(dd)]), word(time)]).
    counts(date_3, 7, 0, 'loose gravel Dates: [21-Feb-25] Time: 3:').
rule(date_4, enough, [slot(date, [chunk(np)], [last(sense('gregorian_calendar_month.n.01'))]), word(',')]).
    counts(date_4, 4, 1, ', Curator of Textiles [Thursday 10 July], 1pm Clore').
rule(date_5, enough, [word(on), slot(date, [chunk(np)]), word(at)]).
    counts(date_5, 8, 1, 'a trigger" on [Wednesday 9 April] at 16:00').

slot(location, [longest(7), numbers(whole), usually(one)]).

rule(location_1, enough, [slot(location, [shape(capitalized), shape(capitalized), shape(digits)]),
        end_of(chunk(np))]).
    counts(location_1, 15, 2, '16:00 in [Seminar Room 3]. We will take').
rule(location_2, enough, [not_preceded_by([shape(capitalized)]), slot(location, [gap(shape(capitalized))],
        [first(part(middle)), last(sense('noun.artifact')), length(2, 7)]), end_of(chunk(np))]).
    counts(location_2, 16, 1, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_3, enough, [slot(location, [chunk(np)], [has(word(room))]), end_of(chunk(np))]).
    counts(location_3, 8, 4, '16:00 in [Seminar Room 3]. We will take').
rule(location_4, enough, [word([location, venue]), word(':'), slot(location, [chunk(np)])]).
    counts(location_4, 6, 0, 'September 26 Location: [Noether Hall 250] Abstract: A question').
rule(location_5, enough, [word(the), slot(location, [gap(shape(capitalized))], [first(line(long))]),
        end_of(chunk(pp))]).
    counts(location_5, 10, 1, '", in the [Great Hall] on Friday, June').

slot(speaker, [longest(5), numbers(whole)]).

rule(speaker_1, enough, [slot(speaker, [chunk(np)], [first(and([line(second), shape(capital)])),
        last(lower_tag(unknown)), length(2, 5)])]).
    counts(speaker_1, 21, 4, 'Subject: Talk by [Siobhán Ní Chearúil], 9 April Dear').
rule(speaker_2, enough, [not_preceded_by([shape(capitalized)]), slot(speaker, [gap(shape(capitalized))],
        [first(part(opening)), last(lower_tag(unknown)), length(2, 5)]), end_of(chunk(np))]).
    counts(speaker_2, 24, 11, 'Subject: Talk by [Siobhán Ní Chearúil], 9 April Dear').
rule(speaker_3, enough, [lemma(speaker), upto(4, any), slot(speaker, [chunk(np)]), word(',')]).
    counts(speaker_3, 7, 1, ':41 Speaker: [Kenji Moriwaki], Altair Field Robotics').
rule(speaker_4, enough, [slot(speaker, [shape(capitalized), shape(capitalized)]), word(will)]).
    counts(speaker_4, 6, 2, ', Feb 5. [Lena Fairweather] will present the paper').
rule(speaker_5, enough, [word('-'), slot(speaker, [chunk(np)]), word(',')]).
    counts(speaker_5, 3, 0, 'Forum Speakers: - [Leonora Pask], State Utilities Commission').
rule(speaker_6, enough, [slot(speaker, [chunk(np)], [last(also(name_end))]), end_of(line)]).
    counts(speaker_6, 4, 0, 'LECTURE SERIES SPEAKER: [ELEANOR MBATHA] Chief Engineer, Two').

slot(time, [longest(8), numbers(whole)]).

rule(time_1, enough, [slot(time, [chunk(np)], [last(word(pm))]), not_followed_by([word('.')])]).
    counts(time_1, 25, 5, 'time as usual, [2 pm] on Wednesday, Feb').
rule(time_2, enough, [word(at), slot(time, [gap(shape([digits, lower, symbol]))]), word(in)]).
    counts(time_2, 12, 2, 'Wednesday 9 April at [16:00] in Seminar Room 3').
rule(time_3, enough, [slot(time, [shape(digits), word(':'), shape(digits), shape([lower, upper])]),
        not_followed_by([word('.')])]).
    counts(time_3, 27, 12, '-25 Time: [3:30 PM] - 4:45').
rule(time_4, enough, [start_of(chunk(np)), slot(time, [gap(shape([digits, lower, symbol]))],
        [first(shape(digits)), last(shape(symbol)), has(word(m))])]).
    counts(time_4, 7, 8, ', 2025 TIME: [4:30 p.m.] PLACE: Roebuck Auditorium').

trained_on(['0435d8fb7545', '0bb151e69a3c', '0ebc32b4c8dd', '101d42d90ee9', '259175ced5d3', '27d81f7b7ebe',
        '2dfa6fe06d83', '2fa9c22bb762', '376afac1bc6d', '39e5d706de64', '441d2a84cca4', '4858240a0219',
        '4a3856971b35', '4a641287b46a', '4c4d896b6436', '4f48172e5fe1', '50963b0e7007', '580f57da9744',
        '6541e67fdb70', '66d27638b83f', '6c4da842f1ac', '6f2da13c4aa8', '80e096d032fd', '97003a5fd5fd',
        '9857b65ed3d3', '993945f683cd', '9c6197b94031', a419828bd0e2, a6f384533315, bb542d560640,
        bf02b0cf12d7, c0b12329bbec, c313478d14be, c98a2a762f45, cfc73764f262, d1afd3e05b2e, db17e9c7cfbe,
        db5a6c91e4bb, dd171245bc45, dff40f6a8847, e5ab9dfc7ed2, e843c6706062, ec6fd1f9573c, fabcebcd2019,
        fbf263909f83]).

as_learned(['comment ddc557', 'comment 2ce7a6', 'comment 518419', 'comment 1e1670', 'the header 633a6d',
        'slot date ad25c7', 'longest of date 59c2d0', 'numbers of date 930b4c', 'rule date_1 f43cf7',
        'rule date_2 be0456', 'rule date_3 a3a6dd', 'rule date_4 55fb96', 'rule date_5 79fee0',
        'slot location ad25c7', 'longest of location 59c2d0', 'numbers of location 930b4c',
        'usually of location b7f656', 'rule location_1 a6af6f', 'rule location_2 02b605',
        'rule location_3 1622e6', 'rule location_4 79221d', 'rule location_5 df1fc2', 'slot speaker ad25c7',
        'longest of speaker 39b7c7', 'numbers of speaker 930b4c', 'rule speaker_1 6e4981',
        'rule speaker_2 39a684', 'rule speaker_3 d78af7', 'rule speaker_4 c89946', 'rule speaker_5 423fb9',
        'rule speaker_6 3de27c', 'slot time ad25c7', 'longest of time 01d31f', 'numbers of time 930b4c',
        'rule time_1 b1bb88', 'rule time_2 38d941', 'rule time_3 eae638', 'rule time_4 86c120']).
