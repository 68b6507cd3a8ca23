% Extraction rules for rapier. This file is data: it is read and checked, and never run.
% You may edit it. Rules that say `always` or `never` win over learned ones, for example:
%     rule(not_tba, never, [slot(speaker, [word(tba)])]).
% Under each learned rule stand its right and wrong matches in training, and an example.
rapier([format(1), learner(rapier), language(en), tagger(brill), wordnet('3.0')]).

slot(date, [prefer(longer), numbers(whole)]).

rule(date_1, enough, [slot(date, [tag(nnp), tag(','), tag(nnp), shape(digits)], [stays_in(line)])]).
    counts(date_1, 18, 0, ', 2 pm on [Wednesday, Feb 5]. Lena Fairweather will').
rule(date_2, enough, [word(on), slot(date, [upto(4, any)], [stays_in(line)]), tag(in), tag([cd, dt])]).
    counts(date_2, 15, 0, 'a trigger" on [Wednesday 9 April] at 16:00').
rule(date_3, enough, [slot(date, [upto(3, tag([',', nnp])), shape(digits), tag(','), word('2025')],
        [stays_in(line)])]).
    counts(date_3, 5, 0, 'That Forget When: [Monday, May 12, 2025], 10:00').
rule(date_4, enough, [start_of(line), slot(date, [tag(nnp), shape(digits), tag(nnp)], [stays_in(line)]),
        word(',')]).
    counts(date_4, 3, 0, ', Curator of Textiles [Thursday 10 July], 1pm Clore').
rule(date_5, enough, [start_of(line), slot(date, [word(march), shape(digits)], [stays_in(line)]), tag(nnp)]).
    counts(date_5, 3, 0, 'Bexley Hall 302. [March 4] Anneke Vroom (Tilbrook').
rule(date_6, enough, [word(':'), slot(date, [upto(5, any)], [stays_in(line)]), end_of(line), word(time),
        word(':')]).
    counts(date_6, 6, 0, 'loose gravel Dates: [21-Feb-25] Time: 3:').
rule(date_7, enough, [word(date), word(':'), slot(date, [upto(5, any)], [stays_in(line)]), end_of(line), any,
        word(time)]).
    counts(date_7, 2, 0, 'mud > Date: [Monday, 17 November] > Time: 12').
rule(date_8, enough, [word(','), slot(date, [word('9'), word(april)], [stays_in(line)])]).
    counts(date_8, 1, 0, 'Siobhán Ní Chearúil, [9 April] Dear colleagues, Siobhán').
rule(date_9, enough, [slot(date, [word('16'), word(october)], [stays_in(line)])]).
    counts(date_9, 1, 0, 'CIRCLE Next meeting: [16 October], 2.30').
rule(date_10, enough, [slot(date, [word(june), word('18')], [stays_in(line)])]).
    counts(date_10, 1, 0, '\' Fireside returns on [June 18]! We are delighted').
rule(date_11, enough, [slot(date, [word(wednesday), shape(digits), tag(nnp)], [stays_in(line)])]).
    counts(date_11, 2, 0, 'a trigger" on [Wednesday 9 April] at 16:00').

slot(location, [prefer(longer), numbers(whole), usually(one)]).

rule(location_1, enough, [slot(location, [tag(nnp), tag(nnp), shape(digits)], [stays_in(line)])]).
    counts(location_1, 14, 2, '16:00 in [Seminar Room 3]. We will take').
rule(location_2, enough, [word(in), word(the), slot(location, [tag(nnp), shape(capital), upto(1, tag(nnp))],
        [stays_in(line)])]).
    counts(location_2, 9, 0, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_3, enough, [slot(location, [tag(nnp), word(auditorium)], [stays_in(line)]), end_of(line)]).
    counts(location_3, 3, 0, 'm. PLACE: [Roebuck Auditorium] Eleanor Mbatha has overseen').
rule(location_4, enough, [word(':'), slot(location, [tag(nnp), upto(2, shape(capital)), shape(digits)],
        [stays_in(line)]), end_of(line)]).
    counts(location_4, 9, 0, '45 PM Place: [Tennant Hall 1305] PostedBy: Marcy Dunleavy').
rule(location_5, enough, [word(pm), upto(2, any), slot(location, [tag(nnp), tag(nnp), upto(2, tag([pos,
        prp])), tag(nnp), upto(1, tag(nnp))], [stays_in(line)])]).
    counts(location_5, 6, 0, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_6, enough, [word(in), slot(location, [word(room), shape(digits)], [stays_in(line)])]).
    counts(location_6, 2, 0, 'we will meet in [Room 214] instead. Same time').
rule(location_7, enough, [word(the), start_of(line), slot(location, [tag(nnp), upto(2, tag(nnp)),
        word(center)], [stays_in(line)])]).
    counts(location_7, 2, 0, 'will speak at the [Maple Street Community Center] on Saturday, March').
rule(location_8, enough, [tag(sym), slot(location, [tag(nnp), tag(nnp), upto(1, tag(nnp))], [stays_in(line)]),
        end_of(line)]).
    counts(location_8, 2, 0, ':00 pm | [Garrick Forum] Speakers: - Leonora').
rule(location_9, enough, [slot(location, [tag(nnp), word(room), upto(1, word(b))], [stays_in(line)])]).
    counts(location_9, 4, 0, ', November 7, [Sherrington Room] 2:00 pm').
rule(location_10, enough, [word(':'), slot(location, [word(zoom)])]).
    counts(location_10, 1, 0, 'forms. Location: [Zoom] (the link is').
rule(location_11, enough, [word(pm), start_of(line), slot(location, [tag(nnp), tag(nnp)], [stays_in(line)])]).
    counts(location_11, 2, 0, 'July, 1pm [Clore Studio] How did one dye').
rule(location_12, enough, [word(':'), slot(location, [tag(nnp), tag(nnp), upto(1, shape(digits))],
        [stays_in(line)]), end_of(line), tag(nnp), word(':')]).
    counts(location_12, 5, 0, '45 PM Place: [Tennant Hall 1305] PostedBy: Marcy Dunleavy').
rule(location_13, enough, [slot(location, [upto(3, tag([nnp, pos])), tag([cc, prp]), shape(capital),
        shape(capital)], [stays_in(line)]), word('.'), end_of(line)]).
    counts(location_13, 2, 0, '7pm, at [Finch & Daughter Books]. "The best').

slot(speaker, [prefer(longer), numbers(whole)]).

rule(speaker_1, enough, [slot(speaker, [word(dr), word('.'), upto(1, tag(nnp)), tag(nnp)],
        [stays_in(line)])]).
    counts(speaker_1, 10, 3, ':12 Speaker: [Dr. Ingrid Valtonen], Kestrel Institute of').
rule(speaker_2, enough, [slot(speaker, [tag(nnp), tag(nnp)], [stays_in(line)]), word(will)]).
    counts(speaker_2, 6, 1, ', Feb 5. [Lena Fairweather] will present the paper').
rule(speaker_3, enough, [start_of(line), upto(1, tag(nnp)), tag([':', cd]), slot(speaker, [tag(nnp),
        tag(nnp)], [stays_in(line)]), shape(symbol)]).
    counts(speaker_3, 6, 0, ':41 Speaker: [Kenji Moriwaki], Altair Field Robotics').
rule(speaker_4, enough, [slot(speaker, [tag(nnp), upto(2, tag(nnp))], [stays_in(line)]), word(','), tag([jj,
        wp])]).
    counts(speaker_4, 5, 0, '. The speaker is [Callum Rutherglen], clinical specialist.').
rule(speaker_5, enough, [slot(speaker, [tag(nnp), tag(nnp), word('-'), tag(nnp)], [stays_in(line)])]).
    counts(speaker_5, 3, 0, 'Poetry upstairs [Desmond Achebe-Hart] reads from his new').
rule(speaker_6, enough, [slot(speaker, [word(eleanor), word(mbatha)], [stays_in(line)])]).
    counts(speaker_6, 2, 0, 'LECTURE SERIES SPEAKER: [ELEANOR MBATHA] Chief Engineer, Two').
rule(speaker_7, enough, [slot(speaker, [word('siobhán'), word('ní'), word('chearúil')], [stays_in(line)])]).
    counts(speaker_7, 2, 0, 'Subject: Talk by [Siobhán Ní Chearúil], 9 April Dear').
rule(speaker_8, enough, [word(pm), slot(speaker, [tag(nnp), tag(nnp)], [stays_in(line)]), word(':')]).
    counts(speaker_8, 2, 0, '2:00 pm [Beatriz Salgueiro]: Place cells in').
rule(speaker_9, enough, [word(by), slot(speaker, [tag(nnp), tag(nnp), upto(1, tag(nnp))], [stays_in(line)]),
        word(on)]).
    counts(speaker_9, 2, 0, 'to be delivered by [Justice Miriam Castellane] on Wednesday 5 November').
rule(speaker_10, enough, [word(with), slot(speaker, [tag(nnp), tag(nnp)], [stays_in(line)]), any, any,
        word(of)]).
    counts(speaker_10, 2, 0, 'Indigo and Empire with [Farida Mansouri], Curator of Textiles').
rule(speaker_11, enough, [slot(speaker, [word(rohan), word(deshmane)], [stays_in(line)])]).
    counts(speaker_11, 1, 0, 'THESIS DEFENSE Candidate: [Rohan Deshmane] Title: Register Allocation').
rule(speaker_12, enough, [slot(speaker, [word(zoe), word(marchetti)], [stays_in(line)])]).
    counts(speaker_12, 1, 0, 'laser cutter Led by [Zoe Marchetti] You need this class').
rule(speaker_13, enough, [slot(speaker, [word(teodor), word(wisniak)], [stays_in(line)])]).
    counts(speaker_13, 1, 0, 'Who: [Teodor Wisniak] (Finance) What').
rule(speaker_14, enough, [slot(speaker, [word(mateus), word(figueiral)], [stays_in(line)])]).
    counts(speaker_14, 1, 0, 'Architecture - Fall Lectures [Mateus Figueiral] Studio Figueiral, Porto').
rule(speaker_15, enough, [slot(speaker, [word(emeka), word('lindström')], [stays_in(line)])]).
    counts(speaker_15, 2, 0, 'ds-lunch] [Emeka Lindström] on fraud models Hi').
rule(speaker_16, enough, [slot(speaker, [word(professor), word(walter), word(imrie)], [stays_in(line)])]).
    counts(speaker_16, 1, 0, 'After 41 years, [Professor Walter Imrie] is retiring. He').
rule(speaker_17, enough, [slot(speaker, [word(professor), word(hye), word('-'), word(jin), word(baek)],
        [stays_in(line)])]).
    counts(speaker_17, 1, 0, 'of Chemistry Organic Seminar [Professor Hye-jin Baek] Westmoor Institute of Technology').
rule(speaker_18, enough, [word(speaker), word(':'), slot(speaker, [tag(nnp), tag(nnp)], [stays_in(line)]),
        end_of(line)]).
    counts(speaker_18, 2, 0, 'LECTURE SERIES SPEAKER: [ELEANOR MBATHA] Chief Engineer, Two').
rule(speaker_19, enough, [slot(speaker, [word(professor), upto(1, word(alasdair)), word(quennell)],
        [stays_in(line)])]).
    counts(speaker_19, 2, 0, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_20, enough, [tag(in), slot(speaker, [tag(nnp), word('.'), tag(nnp), tag(nnp)],
        [stays_in(line)])]).
    counts(speaker_20, 5, 0, 'sleep, given by [Dr. Naomi Feldstrom] of the county health').
rule(speaker_21, enough, [slot(speaker, [tag(nnp), upto(1, word('-')), tag(nnp), tag(nnp)], [stays_in(line)]),
        tag(['(', ',']), tag(nnp)]).
    counts(speaker_21, 3, 0, 'April Dear colleagues, [Siobhán Ní Chearúil] (University of Carrowmore').

slot(time, [prefer(longer), numbers(whole)]).

rule(time_1, enough, [shape(capital), upto(2, any), word(at), slot(time, [upto(4, any)], [stays_in(line)]),
        word(in)]).
    counts(time_1, 13, 0, 'Wednesday 9 April at [16:00] in Seminar Room 3').
rule(time_2, enough, [and([word(time), shape(capital)]), word(':'), slot(time, [shape(digits), word(':'),
        shape(digits), upto(4, tag(['.', nn, nnp]))], [stays_in(line)])]).
    counts(time_2, 9, 0, '-25 Time: [3:30 PM] - 4:45').
rule(time_3, enough, [word(','), upto(3, any), slot(time, [shape(digits), word(':'), shape(digits), upto(2,
        any), tag(nn), upto(1, word('.'))], [stays_in(line)])]).
    counts(time_3, 11, 0, '7, Sherrington Room [2:00 pm] Beatriz Salgueiro: Place').
rule(time_4, enough, [word(','), slot(time, [shape(digits), tag(nn)], [stays_in(line)])]).
    counts(time_4, 4, 0, 'time as usual, [2 pm] on Wednesday, Feb').
rule(time_5, enough, [slot(time, [shape(digits), word(':'), shape(digits), and([word(am), shape(capital)])],
        [stays_in(line)])]).
    counts(time_5, 3, 0, '12, 2025, [10:00 AM] Where: Corliss Hall').
rule(time_6, enough, [word(at), slot(time, [shape(digits), upto(3, any), word('.'), word(m), word('.')],
        [stays_in(line)]), any]).
    counts(time_6, 4, 1, ', June 13 at [3 p.m.] Provost Diane Acheson will').
rule(time_7, enough, [tag(nnp), any, slot(time, [shape(digits), word('.'), shape(digits), upto(1, word(pm))],
        [stays_in(line)])]).
    counts(time_7, 4, 0, 'the Staff Canteen at [12.30] on Wednesday 14 May').
rule(time_8, enough, [slot(time, [word('6'), word(':'), shape(digits), word(pm)], [stays_in(line)]),
        end_of(line)]).
    counts(time_8, 2, 0, 'Monday, October 6 [6:30 pm] Slocum Auditorium Free and').

trained_on(['0435d8fb7545', '0bb151e69a3c', '0ebc32b4c8dd', '101d42d90ee9', '259175ced5d3', '27d81f7b7ebe',
        '2dfa6fe06d83', '2fa9c22bb762', '376afac1bc6d', '39e5d706de64', '441d2a84cca4', '4858240a0219',
        '4a3856971b35', '4a641287b46a', '4c4d896b6436', '4f48172e5fe1', '50963b0e7007', '580f57da9744',
        '6541e67fdb70', '66d27638b83f', '6c4da842f1ac', '6f2da13c4aa8', '80e096d032fd', '97003a5fd5fd',
        '9857b65ed3d3', '993945f683cd', '9c6197b94031', a419828bd0e2, a6f384533315, bb542d560640,
        bf02b0cf12d7, c0b12329bbec, c313478d14be, c98a2a762f45, cfc73764f262, d1afd3e05b2e, db17e9c7cfbe,
        db5a6c91e4bb, dd171245bc45, dff40f6a8847, e5ab9dfc7ed2, e843c6706062, ec6fd1f9573c, fabcebcd2019,
        fbf263909f83]).

as_learned(['comment ddc557', 'comment 2ce7a6', 'comment 518419', 'comment 1e1670', 'the header bf581a',
        'slot date ad25c7', 'prefer of date e677e1', 'numbers of date 930b4c', 'rule date_1 b090e7',
        'rule date_2 070a6f', 'rule date_3 731169', 'rule date_4 e9914d', 'rule date_5 f8adc9',
        'rule date_6 c0cddb', 'rule date_7 7f6ad3', 'rule date_8 486cc0', 'rule date_9 f38c87',
        'rule date_10 d8e91a', 'rule date_11 e68ea2', 'slot location ad25c7', 'prefer of location e677e1',
        'numbers of location 930b4c', 'usually of location b7f656', 'rule location_1 cc81f9',
        'rule location_2 c0219f', 'rule location_3 7c9d76', 'rule location_4 acebc8',
        'rule location_5 587308', 'rule location_6 0810e2', 'rule location_7 1ae50f',
        'rule location_8 f4ed36', 'rule location_9 7fbbb8', 'rule location_10 df7232',
        'rule location_11 9b6d34', 'rule location_12 b0283b', 'rule location_13 7687d9',
        'slot speaker ad25c7', 'prefer of speaker e677e1', 'numbers of speaker 930b4c',
        'rule speaker_1 0e557b', 'rule speaker_2 33e77a', 'rule speaker_3 119c90', 'rule speaker_4 06c7e4',
        'rule speaker_5 f0992a', 'rule speaker_6 6f2a1c', 'rule speaker_7 af9bb0', 'rule speaker_8 f80595',
        'rule speaker_9 9a56e8', 'rule speaker_10 ee20e0', 'rule speaker_11 bfb2d6', 'rule speaker_12 c3e611',
        'rule speaker_13 94158b', 'rule speaker_14 0eff75', 'rule speaker_15 32eb2b',
        'rule speaker_16 1560a3', 'rule speaker_17 d6544c', 'rule speaker_18 97de10',
        'rule speaker_19 109a13', 'rule speaker_20 5e757a', 'rule speaker_21 93374c', 'slot time ad25c7',
        'prefer of time e677e1', 'numbers of time 930b4c', 'rule time_1 d0f979', 'rule time_2 4d1a5b',
        'rule time_3 4c9bf0', 'rule time_4 67b524', 'rule time_5 88be71', 'rule time_6 c5c112',
        'rule time_7 3c4c0d', 'rule time_8 e06ecc']).
