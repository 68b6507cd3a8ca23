% Extraction rules for rapier. This file is data: it is read and checked, and never run.
% You may edit it. Rules that say `always` or `never` win over learned ones, for example:
%     rule(not_tba, never, [slot(speaker, [word(tba)])]).
% Under each learned rule stand its right and wrong matches in training, and an example.
rapier([format(1), learner(weighted), language(en), tagger(brill), wordnet('3.0')]).

slot(date, [longest(8), within(paragraph), numbers(whole), first(shape([capital, digits])),
        last(shape([capital, digits])), start(-16), scale(10), threshold(-6), repeat(12), further(-36)]).

rule(date_1, 13, [slot(date, [gap, shape(digits)])]).
    counts(date_1, 36, 700, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_2, 11, [slot(date, [gap], [has(sense('calendar_month.n.01'))])]).
    counts(date_2, 46, 568, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_3, 14, [slot(date, [sense('calendar_day.n.01'), gap], [has(sense(['fundamental_quantity.n.01',
        'noun.time', 'sit.v.01']))])]).
    counts(date_3, 31, 120, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_4, -7, [tag([',', cd, nnp]), slot(date, [gap])]).
    counts(date_4, 5, 1652, 'Professor of Critical Care [Wednesday, January 15], 2025 8:').
rule(date_5, 6, [word(['*', ':', break, forum, on, pm, textiles]), slot(date, [gap])]).
    counts(date_5, 38, 498, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_6, 6, [slot(date, [gap], [has(tag([cd, vbd]))])]).
    counts(date_6, 47, 1263, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_7, 9, [sense('adj.all'), slot(date, [gap])]).
    counts(date_7, 19, 95, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_8, 6, [slot(date, [gap]), word(list(date_following_word))]).
    counts(date_8, 38, 412, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_9, -5, [slot(date, [gap, space_after(space)])]).
    counts(date_9, 16, 2048, 'next meeting is on [Tuesday, April] 8 at 7:').
rule(date_10, 7, [slot(date, [gap, space_after(line)])]).
    counts(date_10, 14, 245, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_11, -9, [slot(date, [shape(letters)])]).
    counts(date_11, 0, 937, 'Ní Chearúil, 9 [April] Dear colleagues, Siobhán').
rule(date_12, -9, [slot(date, [gap]), sense(['noun.act', 'noun.time'])]).
    counts(date_12, 0, 347, '12.30 on [Wednesday 14] May. The ballot').
rule(date_13, 6, [slot(date, [suffix(['02', '16', '21', arch, ay, sat]), gap])]).
    counts(date_13, 39, 222, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_14, -5, [slot(date, [gap], [has(lower_tag([in, nn]))])]).
    counts(date_14, 7, 2150, 'Central Statistics Bureau) [March 18] no workshop, spring').
rule(date_15, -5, [slot(date, [tag([cd, nnp])])]).
    counts(date_15, 0, 858, '21-Feb-[25] Time: 3:').
rule(date_16, -5, [slot(date, [gap], [has(tag([':', nn]))])]).
    counts(date_16, 1, 1214, 'Dates: 21-[Feb-25] Time: 3:').
rule(date_17, -8, [slot(date, [gap], [has(capital_tag(in))])]).
    counts(date_17, 0, 566, 'a trigger" on [Wednesday 9 April at 16:00] in Seminar Room 3').
rule(date_18, -4, [slot(date, [gap], [length(5, 8)])]).
    counts(date_18, 6, 1228, ': Marcy Dunleavy on [17-Feb-25] at 09:41').
rule(date_19, -6, [slot(date, [gap]), any, word([',', '.', '2025', at, in])]).
    counts(date_19, 1, 614, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_20, -4, [slot(date, [gap], [has(sense(list(date_inside_sense)))])]).
    counts(date_20, 0, 1860, 'Neuroscience [Friday Forum Friday, November 7], Sherrington Room 2').
rule(date_21, -5, [slot(date, [gap]), tag([cd, dt, nn])]).
    counts(date_21, 3, 701, 'Practice Development Date: [2 June 2025] An in-service').
rule(date_22, 4, [slot(date, [gap], [has(prefix(list(date_inside_prefix)))])]).
    counts(date_22, 31, 391, 'Justice Miriam Castellane on [Wednesday 5 November 2025] at 5:30').
rule(date_23, -6, [slot(date, [part(late), gap])]).
    counts(date_23, 0, 531, 'the school office by [Friday 21 March]. Yours sincerely,').
rule(date_24, -6, [slot(date, [gap], [length(7, 8)])]).
    counts(date_24, 0, 583, ', 2 pm on [Wednesday, Feb 5. Lena Fairweather] will present the paper').
rule(date_25, -5, [slot(date, [mention(only)])]).
    counts(date_25, 0, 940, 'loose gravel Dates: [21]-Feb-25').
rule(date_26, 8, [slot(date, [also_after([')', closes, registration, wednesday]), gap])]).
    counts(date_26, 5, 37, 'at Plainsight, on [May 21] at 11:00').
rule(date_27, 3, [slot(date, [gap, space_after([line, paragraph, wide])])]).
    counts(date_27, 18, 506, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_28, -6, [lower_tag(unknown), slot(date, [gap])]).
    counts(date_28, 0, 567, 'Neuroscience [Friday Forum Friday, November 7], Sherrington Room 2').
rule(date_29, 3, [slot(date, [gap]), any, space_after(none)]).
    counts(date_29, 28, 840, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_30, -4, [slot(date, [gap], [length(6, 8)])]).
    counts(date_30, 3, 894, ', 2 pm on [Wednesday, Feb 5. Lena] Fairweather will present the').
rule(date_31, -3, [slot(date, [shape([capitalized, digits4]), gap])]).
    counts(date_31, 41, 2864, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_32, -4, [slot(date, [gap]), tag([':', cc, cd])]).
    counts(date_32, 2, 712, 'next meeting is on [Tuesday, April] 8 at 7:').
rule(date_33, 5, [slot(date, [gap], [has(also_before(['16', '18', and, for, if, no, you, yours]))])]).
    counts(date_33, 8, 90, 'a trigger" on [Wednesday 9 April] at 16:00').
rule(date_34, -4, [slot(date, [gap], [has(word([':', february]))])]).
    counts(date_34, 2, 859, 'not be held on [February 12]. The new date').
rule(date_35, -3, [slot(date, [gap], [has(word(['(', ':', at, hall, mon]))])]).
    counts(date_35, 0, 1070, 'Joyce Amundsen Date: [Mon, 27 Jan 2025] 14:03:').
rule(date_36, -3, [slot(date, [gap], [has(capital_tag([in, unknown]))])]).
    counts(date_36, 3, 1635, 'Dates: 21-[Feb-25] Time: 3:').
rule(date_37, -5, [slot(date, [gap], [crosses(line)])]).
    counts(date_37, 0, 776, 'Neuroscience [Friday Forum Friday, November 7], Sherrington Room 2').
rule(date_38, 3, [slot(date, [gap]), tag(['(', '.', in, sym])]).
    counts(date_38, 22, 570, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_39, 3, [slot(date, [gap], [has(suffix(['24', ber, sat, sday]))])]).
    counts(date_39, 28, 268, 'Justice Miriam Castellane on [Wednesday 5 November 2025] at 5:30').
rule(date_40, -4, [slot(date, [line_first(date), gap])]).
    counts(date_40, 7, 180, 'Cannot Close DATE: [Tuesday, October 28], 2025 TIME:').
rule(date_41, 3, [slot(date, [gap, word(list(date_last_word))])]).
    counts(date_41, 19, 194, 'Justice Miriam Castellane on [Wednesday 5 November 2025] at 5:30').
rule(date_42, -4, [slot(date, [gap]), space_after([line, paragraph])]).
    counts(date_42, 2, 605, ', Curator of Textiles [Thursday 10 July, 1]pm Clore Studio How').
rule(date_43, -5, [slot(date, [gap, sense(['calendar_day.n.01', 'causal_agent.n.01', 'living_thing.n.01',
        'noun.person'])])]).
    counts(date_43, 0, 384, 'workshop, spring break [March 25 Mei]-Lin Harcourt (').
rule(date_44, 3, [slot(date, [gap], [has(word(['-', '16', '20', '25', '26', april, friday, october]))])]).
    counts(date_44, 21, 331, 'the Cellar Bar on [Friday 3 October] at 7.45').
rule(date_45, -3, [slot(date, [gap]), upto(7, any), word(['2025', '25', '26', be, seminar, speaker, the,
        where])]).
    counts(date_45, 10, 1219, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_46, -3, [shape(capital), slot(date, [gap])]).
    counts(date_46, 4, 1303, 'Professor of Critical Care [Wednesday, January 15], 2025 8:').
rule(date_47, 3, [slot(date, [gap], [has(sense('calendar_month.n.01')), has(sense(['calendar_day.n.01',
        'december.n.01']))])]).
    counts(date_47, 33, 164, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_48, 3, [slot(date, [word(list(date_first_word)), gap])]).
    counts(date_48, 22, 204, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_49, -3, [slot(date, [space_before([none, space]), gap])]).
    counts(date_49, 32, 2641, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_50, -2, [slot(date, [gap]), any, shape([digits4, letters])]).
    counts(date_50, 12, 2344, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_51, -4, [slot(date, [gap, mention([later, only])])]).
    counts(date_51, 41, 3316, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_52, -2, [slot(date, [gap], [has(shape(short))])]).
    counts(date_52, 9, 1310, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_53, -2, [word(list(date_preceding_word)), upto(7, any), slot(date, [gap])]).
    counts(date_53, 21, 1862, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_54, 2, [slot(date, [part(early), gap])]).
    counts(date_54, 16, 1135, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_55, -2, [slot(date, [gap, space_after(space)]), shape([capital, digits])]).
    counts(date_55, 0, 1252, 'next meeting is on [Tuesday, April] 8 at 7:').
rule(date_56, -3, [tag(':'), any, any, slot(date, [gap])]).
    counts(date_56, 1, 339, 'Date: 02/[20/2025] Start time: 11').
rule(date_57, -6, [slot(date, [gap]), any, word('2025')]).
    counts(date_57, 0, 59, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_58, 2, [slot(date, [gap], [has(also([late, line_start]))])]).
    counts(date_58, 17, 399, 'next meeting is on [Tuesday, April 8] at 7:30').
rule(date_59, 2, [slot(date, [part(opening), gap])]).
    counts(date_59, 29, 1714, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_60, 2, [slot(date, [gap, suffix(['25', er])])]).
    counts(date_60, 16, 235, 'Justice Miriam Castellane on [Wednesday 5 November 2025] at 5:30').
rule(date_61, 2, [tag(nn), any, slot(date, [gap])]).
    counts(date_61, 15, 389, 'lead the session on [Thursday, September 4] at 9:30').
rule(date_62, -2, [lower_tag([in, unknown]), any, slot(date, [gap])]).
    counts(date_62, 5, 831, ': Marcy Dunleavy on [17-Feb-25] at 09:41').
rule(date_63, -2, [slot(date, [gap], [has(suffix(['00', '12', me, te, 'úil']))])]).
    counts(date_63, 1, 600, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_64, -3, [slot(date, [gap, word(['14', '28', '30', time])])]).
    counts(date_64, 1, 153, 'Cannot Close DATE: [Tuesday, October 28], 2025 TIME:').
rule(date_65, 2, [slot(date, [gap]), any, shape(capital)]).
    counts(date_65, 7, 1373, 'mud > Date: [Monday, 17 November] > Time: 12').
rule(date_66, -3, [slot(date, [gap], [has(word(['1', '5', anneke, date]))])]).
    counts(date_66, 2, 253, ', Curator of Textiles [Thursday 10 July, 1]pm Clore Studio How').
rule(date_67, 3, [slot(date, [line_last([')', april, talk]), gap])]).
    counts(date_67, 5, 196, 'indoor season opens on [September 16] with an illustrated talk').
rule(date_68, -3, [slot(date, [gap], [has(also_after(','))])]).
    counts(date_68, 1, 152, 'not be held on [February 12]. The new date').
rule(date_69, 2, [slot(date, [gap]), any, shape(digits1)]).
    counts(date_69, 15, 139, 'by Valentina Roskova on [Sunday, February 9] at 2:00').
rule(date_70, 2, [word(['\'', m, new, 'siobhán', wait, with, you]), upto(7, any), slot(date, [gap])]).
    counts(date_70, 12, 386, '\'s wrong: [Thursday, Oct 2], 7pm,').
rule(date_71, -2, [slot(date, [capital_tag(unknown), gap])]).
    counts(date_71, 0, 633, 'Dates: 21-[Feb-25] Time: 3:').
rule(date_72, -2, [slot(date, [line_above([title, to]), gap])]).
    counts(date_72, 4, 123, 'That Forget When: [Monday, May 12], 2025, 10').
rule(date_73, -4, [slot(date, [gap]), shape(digits4)]).
    counts(date_73, 0, 63, 'Justice Miriam Castellane on [Wednesday 5 November] 2025 at 5:').

slot(location, [longest(8), within(paragraph), numbers(whole), first(shape(capital)), last(shape([capital,
        digits])), start(-14), scale(10), threshold(-6), repeat(12), further(-35), usually(one)]).

rule(location_1, -19, [shape(capital), slot(location, [gap])]).
    counts(location_1, 0, 1057, ':30 in Education [Room 1]. The speaker is').
rule(location_2, 9, [slot(location, [gap]), end_of(line)]).
    counts(location_2, 21, 407, '11:00 in [Room 120] on error-correcting').
rule(location_3, -10, [slot(location, [gap, shape(letters)])]).
    counts(location_3, 26, 2547, 'St Brannock\'s [Church Hall]. Speaker: Mr').
rule(location_4, -8, [slot(location, [gap, space_after(space)])]).
    counts(location_4, 7, 1719, '15 pm Where: [Conference Room] B Bring your lunch').
rule(location_5, -8, [slot(location, [gap, lower_tag(unknown)])]).
    counts(location_5, 0, 1083, 'to be delivered by [Justice Miriam Castellane] on Wednesday 5 November').
rule(location_6, 7, [slot(location, [gap], [has(sense(list(location_inside_sense))),
        has(sense('artifact.n.01'))])]).
    counts(location_6, 39, 418, '11:00 in [Room 120] on error-correcting').
rule(location_7, -9, [slot(location, [gap], [has(tag(['.', ':']))])]).
    counts(location_7, 0, 848, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_8, -6, [slot(location, [shape(letters)])]).
    counts(location_8, 1, 936, '00 pm in the [Assembly] Rooms. Our speaker').
rule(location_9, -6, [slot(location, [gap], [length(5, 8)])]).
    counts(location_9, 1, 982, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_10, 8, [word(['25', is, the]), slot(location, [gap])]).
    counts(location_10, 11, 101, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_11, -6, [slot(location, [gap], [has(sense(['articulator.n.01',
        'fundamental_quantity.n.01']))])]).
    counts(location_11, 0, 795, 'm. Location: [Pinecrest Observatory Speaker]: Wendell Achterberg A').
rule(location_12, 4, [word([',', ':', at, in, pm, the]), slot(location, [gap])]).
    counts(location_12, 42, 664, '11:00 in [Room 120] on error-correcting').
rule(location_13, 5, [slot(location, [gap], [has(sense(['area.n.01', 'noun.artifact']))])]).
    counts(location_13, 41, 521, '11:00 in [Room 120] on error-correcting').
rule(location_14, 4, [tag([':', dt, in, nn, sym]), slot(location, [gap])]).
    counts(location_14, 41, 839, '11:00 in [Room 120] on error-correcting').
rule(location_15, -9, [tag(nnp), slot(location, [gap])]).
    counts(location_15, 0, 904, ':30 in Education [Room 1]. The speaker is').
rule(location_16, -4, [slot(location, [gap]), tag([':', nnp])]).
    counts(location_16, 8, 1195, 'Lunchtime lectures at the [Calder Museum] Indigo and Empire with').
rule(location_17, -7, [slot(location, [gap], [crosses(line)])]).
    counts(location_17, 0, 626, 'm. Location: [Pinecrest Observatory Speaker]: Wendell Achterberg A').
rule(location_18, 5, [slot(location, [space_after(space), gap])]).
    counts(location_18, 45, 1848, '11:00 in [Room 120] on error-correcting').
rule(location_19, -7, [slot(location, [gap], [has(lower_tag(in))])]).
    counts(location_19, 0, 504, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_20, -11, [slot(location, [gap]), shape(digits)]).
    counts(location_20, 1, 256, 'September 26 Location: [Noether Hall] 250 Abstract: A').
rule(location_21, 4, [slot(location, [gap], [has(sense(['biologist.n.01', 'geographic_point.n.01',
        'happening.n.01', 'noun.event', 'structure.n.01', 'way.n.06']))])]).
    counts(location_21, 40, 513, '11:00 in [Room 120] on error-correcting').
rule(location_22, 4, [word(['00', m, november, pm]), upto(7, any), slot(location, [gap])]).
    counts(location_22, 35, 519, '11:00 in [Room 120] on error-correcting').
rule(location_23, 6, [slot(location, [gap], [has(word(list(location_inside_word)))])]).
    counts(location_23, 19, 121, '11:00 in [Room 120] on error-correcting').
rule(location_24, 4, [slot(location, [gap]), tag(['(', '.', in, vbz])]).
    counts(location_24, 22, 490, '11:00 in [Room 120] on error-correcting').
rule(location_25, 4, [slot(location, [gap]), word(list(location_following_word))]).
    counts(location_25, 27, 253, '11:00 in [Room 120] on error-correcting').
rule(location_26, -5, [slot(location, [gap], [has(word([',', ':', where]))])]).
    counts(location_26, 0, 905, '12:30 pm [Where: Aspen Room], or the usual').
rule(location_27, -4, [lower_tag(unknown), any, slot(location, [gap])]).
    counts(location_27, 0, 472, ', at Finch & [Daughter Books]. "The best').
rule(location_28, 5, [slot(location, [part([middle, opening]), gap])]).
    counts(location_28, 44, 2501, '11:00 in [Room 120] on error-correcting').
rule(location_29, 4, [word([in, location, place, pm, where]), any, slot(location, [gap])]).
    counts(location_29, 28, 132, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_30, -3, [slot(location, [gap], [length(4, 8)])]).
    counts(location_30, 4, 1294, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_31, 3, [slot(location, [gap]), word(['(', ',', '.', at, carlos, on, time, will])]).
    counts(location_31, 24, 626, '11:00 in [Room 120] on error-correcting').
rule(location_32, -3, [slot(location, [gap], [has(sense(['adj.all', 'cognition.n.01', 'leader.n.01',
        'measure.n.02', 'noun.time']))])]).
    counts(location_32, 4, 1229, 'your company at the [Twelfth Annual Harriet Lowndes Memorial Lecture] to be delivered by').
rule(location_33, -4, [slot(location, [gap], [has(tag([':', in]))])]).
    counts(location_33, 0, 996, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_34, -3, [slot(location, [sense(['location.n.01', 'noun.communication', 'noun.time']), gap])]).
    counts(location_34, 2, 723, 'p.m. [PLACE: Roebuck Auditorium] Eleanor Mbatha has overseen').
rule(location_35, 2, [slot(location, [gap], [has(capital_tag(unknown))])]).
    counts(location_35, 19, 1208, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_36, 4, [slot(location, [gap]), any, tag(':')]).
    counts(location_36, 9, 191, 'September 26 Location: [Noether Hall 250] Abstract: A question').
rule(location_37, -3, [slot(location, [gap], [has(sense(['activity.n.01', 'matter.n.03', 'noun.time']))])]).
    counts(location_37, 4, 1044, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_38, -7, [lower_tag(unknown), slot(location, [gap])]).
    counts(location_38, 0, 459, '30 pm in Bexley [Hall 302]. March 4 Anneke').
rule(location_39, -3, [slot(location, [sense(['artifact.n.01', 'creator.n.02', 'measure.n.02', 'noun.time']),
        gap])]).
    counts(location_39, 8, 685, 'Lunchtime lectures at the [Calder Museum] Indigo and Empire with').
rule(location_40, 2, [slot(location, [part(middle), gap])]).
    counts(location_40, 40, 1462, '11:00 in [Room 120] on error-correcting').
rule(location_41, -4, [slot(location, [capital_tag(nnp)])]).
    counts(location_41, 0, 492, '00 pm in the [Assembly] Rooms. Our speaker').
rule(location_42, -5, [slot(location, [line(last), gap])]).
    counts(location_42, 0, 279, 'contact Marcy Dunleavy in [Tennant Hall 2208].').
rule(location_43, 3, [slot(location, [gap], [has(sense(['actor.n.01', 'noun.object', 'noun.plant',
        'structure.n.01']))])]).
    counts(location_43, 25, 278, '11:00 in [Room 120] on error-correcting').
rule(location_44, -3, [slot(location, [gap]), lower_tag(nn)]).
    counts(location_44, 5, 608, '15 pm Where: [Conference Room] B Bring your lunch').
rule(location_45, -4, [slot(location, [gap, space_before([line, paragraph])])]).
    counts(location_45, 0, 477, 'm. Location: [Pinecrest Observatory Speaker]: Wendell Achterberg A').
rule(location_46, 4, [slot(location, [gap], [has(word(list(location_inside_word_2)))])]).
    counts(location_46, 12, 199, 'm. PLACE: [Roebuck Auditorium] Eleanor Mbatha has overseen').
rule(location_47, -4, [slot(location, [gap, sense(['causal_agent.n.01', 'living_thing.n.01', 'measure.n.02',
        'noun.person'])])]).
    counts(location_47, 0, 657, 'm. Location: [Pinecrest Observatory Speaker]: Wendell Achterberg A').
rule(location_48, 6, [slot(location, [gap]), word(on)]).
    counts(location_48, 5, 27, '11:00 in [Room 120] on error-correcting').
rule(location_49, 6, [slot(location, [gap, word([auditorium, books, canteen, center, space, theatre,
        zoom])])]).
    counts(location_49, 10, 20, 'm. PLACE: [Roebuck Auditorium] Eleanor Mbatha has overseen').
rule(location_50, -3, [slot(location, [gap], [has(also(middle))])]).
    counts(location_50, 0, 358, 'contact Marcy Dunleavy in [Tennant Hall 2208].').
rule(location_51, 4, [slot(location, [line_first([location, officer]), gap])]).
    counts(location_51, 6, 61, 'September 26 Location: [Noether Hall 250] Abstract: A question').
rule(location_52, 2, [word(['*', '30', pm, will]), upto(7, any), slot(location, [gap])]).
    counts(location_52, 32, 616, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_53, 2, [slot(location, [gap], [has(name_of('noun.person'))])]).
    counts(location_53, 19, 433, '30 pm in the [Moot Court Room] The Dean, Professor').
rule(location_54, -2, [slot(location, [gap], [has(shape([short, symbol]))])]).
    counts(location_54, 4, 1703, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_55, -2, [shape([capitalized, digits]), slot(location, [gap])]).
    counts(location_55, 0, 1198, ':30 in Education [Room 1]. The speaker is').
rule(location_56, -2, [word([by, dr, from, prof, s, st, tennant, with]), upto(7, any), slot(location,
        [gap])]).
    counts(location_56, 0, 723, 'St Brannock\'s [Church Hall]. Speaker: Mr').
rule(location_57, -3, [slot(location, [gap]), upto(7, any), word(['2025', date])]).
    counts(location_57, 0, 376, 'to be delivered by [Justice Miriam Castellane] on Wednesday 5 November').
rule(location_58, -2, [slot(location, [mention(only)])]).
    counts(location_58, 1, 808, '00 pm in the [Assembly] Rooms. Our speaker').
rule(location_59, 1, [slot(location, [gap]), shape([lower, short, symbol])]).
    counts(location_59, 29, 1622, '11:00 in [Room 120] on error-correcting').
rule(location_60, -3, [slot(location, [gap], [has(word(['30', marcy, the, where]))])]).
    counts(location_60, 0, 245, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_61, -4, [slot(location, [gap], [length(7, 8)])]).
    counts(location_61, 0, 451, '45 PM **[Venue:** Foundry Coworking Space] This month Priyanka Sethuram').
rule(location_62, -1, [shape(letters), any, any, slot(location, [gap])]).
    counts(location_62, 21, 1879, 'St Brannock\'s [Church Hall]. Speaker: Mr').
rule(location_63, -3, [lower_tag(nn), slot(location, [gap])]).
    counts(location_63, 2, 442, ':30 in Education [Room 1]. The speaker is').
rule(location_64, -1, [shape(capital), any, any, slot(location, [gap])]).
    counts(location_64, 6, 1091, 'St Brannock\'s [Church Hall]. Speaker: Mr').
rule(location_65, -2, [slot(location, [gap], [length(6, 8)])]).
    counts(location_65, 1, 702, 'officer, in the [Staff Canteen at 12.30] on Wednesday 14 May').
rule(location_66, 2, [slot(location, [gap]), sense(['adj.all', 'adv.all', 'noun.person',
        'noun.possession'])]).
    counts(location_66, 11, 246, '11:00 in [Room 120] on error-correcting').
rule(location_67, 5, [slot(location, [word(list(location_first_word)), gap])]).
    counts(location_67, 7, 21, '00 PM in the [Innovation Loft], with networking until').
rule(location_68, -2, [slot(location, [gap]), upto(7, any), word(['2025', '4', april])]).
    counts(location_68, 1, 404, 'to be delivered by [Justice Miriam Castellane] on Wednesday 5 November').
rule(location_69, -2, [slot(location, [gap], [has(mention([last, later]))])]).
    counts(location_69, 2, 347, 'contact Marcy Dunleavy in [Tennant Hall 2208].').
rule(location_70, 3, [slot(location, [suffix([ck, lore, om, ton]), gap])]).
    counts(location_70, 8, 81, '11:00 in [Room 120] on error-correcting').
rule(location_71, -1, [slot(location, [gap]), space_after([line, paragraph])]).
    counts(location_71, 12, 490, 'St Brannock\'s [Church Hall]. Speaker: Mr').
rule(location_72, -2, [slot(location, [suffix([er, rch]), gap])]).
    counts(location_72, 1, 233, 'St Brannock\'s [Church Hall]. Speaker: Mr').
rule(location_73, 4, [slot(location, [gap, shape(digits3)])]).
    counts(location_73, 7, 12, '11:00 in [Room 120] on error-correcting').

slot(speaker, [longest(7), within(paragraph), numbers(whole), first(shape(capital)), last(shape(capital)),
        start(-9), scale(10), threshold(-6), repeat(13), further(-8)]).

rule(speaker_1, -17, [slot(speaker, [shape(letters)])]).
    counts(speaker_1, 0, 937, 'forms. Location: [Zoom] (the link is').
rule(speaker_2, -9, [slot(speaker, [gap]), shape([capital, digits])]).
    counts(speaker_2, 10, 1163, ', the seminar by [Dr. Olumide] Farrant will not be').
rule(speaker_3, -12, [slot(speaker, [gap], [crosses(line)])]).
    counts(speaker_3, 0, 432, 'Architecture - Fall Lectures [Mateus Figueiral Studio Figueiral], Porto Building with').
rule(speaker_4, 7, [slot(speaker, [gap]), word(list(speaker_following_word))]).
    counts(speaker_4, 46, 312, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_5, -11, [slot(speaker, [part(late), gap])]).
    counts(speaker_5, 1, 377, 'the weather decision call [Tina Roszak] after 5 p.').
rule(speaker_6, -10, [slot(speaker, [gap], [length(5, 7)])]).
    counts(speaker_6, 1, 567, 'Forms that people finish [Join Noor Al-Khatib], head of research').
rule(speaker_7, -6, [slot(speaker, [gap], [has(sense(list(speaker_inside_sense)))])]).
    counts(speaker_7, 0, 1295, 'Architecture - Fall Lectures [Mateus Figueiral Studio Figueiral], Porto Building with').
rule(speaker_8, 6, [slot(speaker, [gap], [has(capital_tag(unknown))])]).
    counts(speaker_8, 53, 953, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_9, -7, [slot(speaker, [gap, lower_tag(nn)])]).
    counts(speaker_9, 2, 819, 'LECTURE SERIES SPEAKER: [ELEANOR MBATHA Chief Engineer], Two Rivers Bridge').
rule(speaker_10, -7, [slot(speaker, [gap, space_after([none, space])])]).
    counts(speaker_10, 42, 2040, 'reminder that Prof. [Dmitri Halvorsen] speaks today at 11').
rule(speaker_11, -8, [slot(speaker, [and([shape(letters), shape(capitalized)])])]).
    counts(speaker_11, 0, 881, 'forms. Location: [Zoom] (the link is').
rule(speaker_12, -8, [slot(speaker, [gap], [has(word(list(speaker_inside_word)))])]).
    counts(speaker_12, 0, 567, 'nursing staff From: [Patricia Umeh], Practice Development Date').
rule(speaker_13, 5, [slot(speaker, [gap, capital_tag(unknown)])]).
    counts(speaker_13, 45, 538, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_14, -6, [tag(['.', nnp]), slot(speaker, [gap])]).
    counts(speaker_14, 8, 1022, 'reminder that Prof. [Dmitri Halvorsen] speaks today at 11').
rule(speaker_15, 6, [slot(speaker, [word(list(speaker_first_word)), gap])]).
    counts(speaker_15, 34, 106, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_16, -11, [lower_tag(unknown), slot(speaker, [gap])]).
    counts(speaker_16, 0, 376, 'Dear colleagues, Siobhán [Ní Chearúil] (University of Carrowmore').
rule(speaker_17, -9, [slot(speaker, [gap]), lower_tag(unknown)]).
    counts(speaker_17, 1, 336, ', the seminar by [Dr. Olumide] Farrant will not be').
rule(speaker_18, -6, [shape(capital), slot(speaker, [gap])]).
    counts(speaker_18, 5, 860, 'Chemistry Organic Seminar Professor [Hye-jin Baek] Westmoor Institute of Technology').
rule(speaker_19, 8, [word(['11', '25', by, welcome]), slot(speaker, [gap])]).
    counts(speaker_19, 12, 56, 'sleep, given by [Dr. Naomi Feldstrom] of the county health').
rule(speaker_20, -4, [slot(speaker, [gap], [has(lower_tag(nn))])]).
    counts(speaker_20, 9, 1329, 'Architecture - Fall Lectures [Mateus Figueiral Studio Figueiral], Porto Building with').
rule(speaker_21, 5, [slot(speaker, [gap]), word(['(', ',', speaks, you])]).
    counts(speaker_21, 25, 219, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_22, 4, [tag([':', in, nn, vbz]), slot(speaker, [gap])]).
    counts(speaker_22, 36, 550, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_23, 8, [slot(speaker, [gap]), lower_tag(md)]).
    counts(speaker_23, 7, 40, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_24, 5, [slot(speaker, [gap], [has(word(list(speaker_inside_word_2)))])]).
    counts(speaker_24, 15, 153, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_25, 6, [word(['00', led, march, quarter, reminder, roebuck, speaker]), any, slot(speaker,
        [gap])]).
    counts(speaker_25, 19, 85, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_26, -5, [slot(speaker, [line_last(['.', '41']), gap])]).
    counts(speaker_26, 2, 461, 'Hall 1305 PostedBy: [Marcy Dunleavy] on 17-Feb').
rule(speaker_27, 5, [slot(speaker, [gap], [has(word(['&', '-', '10', achterberg, dr, strand, vroom]))])]).
    counts(speaker_27, 19, 147, 'sleep, given by [Dr. Naomi Feldstrom] of the county health').
rule(speaker_28, -10, [slot(speaker, [gap], [has(tag(in))])]).
    counts(speaker_28, 0, 279, 'mandatory this quarter. [Aisha Brannigan from IT] will lead the session').
rule(speaker_29, -7, [slot(speaker, [gap], [length(6, 7)])]).
    counts(speaker_29, 0, 353, ':30 am in [Corliss Hall 6115. Dr. Oduya] works on verified file').
rule(speaker_30, -6, [slot(speaker, [gap]), space_after([line, paragraph])]).
    counts(speaker_30, 1, 406, 'Department Seminar Presenter: [Dr. Anjali] Thackeray Affiliation: Coldwater').
rule(speaker_31, 7, [slot(speaker, [prefix([mei, pro, tar]), gap])]).
    counts(speaker_31, 7, 45, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_32, -4, [slot(speaker, [gap]), tag(nnp)]).
    counts(speaker_32, 5, 724, ', the seminar by [Dr. Olumide] Farrant will not be').
rule(speaker_33, 4, [slot(speaker, [gap]), any, shape(letters)]).
    counts(speaker_33, 51, 1642, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_34, 3, [slot(speaker, [part(opening), gap])]).
    counts(speaker_34, 38, 1186, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_35, -5, [slot(speaker, [gap], [has(word([':', by, is, tilbrook]))])]).
    counts(speaker_35, 0, 408, '302. March 4 [Anneke Vroom (Tilbrook] University) March 11').
rule(speaker_36, -3, [slot(speaker, [gap], [has(sense(list(speaker_inside_sense_2)))])]).
    counts(speaker_36, 2, 1091, 'Forms that people finish [Join Noor Al-Khatib], head of research').
rule(speaker_37, -4, [slot(speaker, [gap], [has(sense(['content.n.05', 'measure.n.02', 'noun.time',
        'substance.n.01', 'verb.stative']))])]).
    counts(speaker_37, 1, 743, 'Forms that people finish [Join Noor Al-Khatib], head of research').
rule(speaker_38, 4, [slot(speaker, [gap], [has(also(name_end))])]).
    counts(speaker_38, 12, 93, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_39, -4, [lower_tag(unknown), any, slot(speaker, [gap])]).
    counts(speaker_39, 2, 348, 'Hall 1305 PostedBy: [Marcy Dunleavy] on 17-Feb').
rule(speaker_40, -4, [slot(speaker, [gap, shape(short)])]).
    counts(speaker_40, 1, 307, 'of Chemistry Organic Seminar [Professor Hye]-jin Baek Westmoor').
rule(speaker_41, -3, [slot(speaker, [gap]), upto(7, any), word(['.', '2025', by, date])]).
    counts(speaker_41, 12, 1045, 'nursing staff From: [Patricia Umeh], Practice Development Date').
rule(speaker_42, -4, [slot(speaker, [mention(only)])]).
    counts(speaker_42, 0, 809, 'forms. Location: [Zoom] (the link is').
rule(speaker_43, -4, [slot(speaker, [sense(['communication.n.02', 'group.n.01', 'location.n.01',
        'measure.n.02', 'psychological_feature.n.01']), gap])]).
    counts(speaker_43, 0, 807, 'class Instructor: Captain [Rosa Delacorte], Millbrook Fire Department').
rule(speaker_44, -4, [slot(speaker, [gap], [has(word([':', 'chearúil', 'ní', the]))])]).
    counts(speaker_44, 2, 455, 'Dear colleagues, Siobhán [Ní Chearúil] (University of Carrowmore').
rule(speaker_45, -3, [slot(speaker, [gap], [has(lower_tag([in, jj, vb, vbn]))])]).
    counts(speaker_45, 0, 586, 'Forms that people finish [Join Noor Al-Khatib], head of research').
rule(speaker_46, -3, [slot(speaker, [gap], [has(suffix([at, ate, ch, day, er, es, ion, is]))])]).
    counts(speaker_46, 3, 884, 'Compost without tears! [Master gardener Lucille Trombetta] will speak at the').
rule(speaker_47, -8, [slot(speaker, [gap]), word(['\'', '-'])]).
    counts(speaker_47, 0, 41, 'Poetry upstairs [Desmond Achebe]-Hart reads from').
rule(speaker_48, 2, [slot(speaker, [lower_tag(unknown), gap])]).
    counts(speaker_48, 47, 878, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_49, 3, [slot(speaker, [suffix([na, on, or, tain]), gap])]).
    counts(speaker_49, 14, 137, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_50, -3, [shape([short, symbol]), any, slot(speaker, [gap])]).
    counts(speaker_50, 4, 837, 'Dear colleagues, Siobhán [Ní Chearúil] (University of Carrowmore').
rule(speaker_51, -3, [word(['1305', '14', contact, date, dr, from, justice, prof]), upto(7, any),
        slot(speaker, [gap])]).
    counts(speaker_51, 0, 398, 'reminder that Prof. [Dmitri Halvorsen] speaks today at 11').
rule(speaker_52, 3, [slot(speaker, [gap]), any, tag([':', jj, wp])]).
    counts(speaker_52, 12, 194, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_53, 2, [word(['!', in, pm, thesis, this]), upto(7, any), slot(speaker, [gap])]).
    counts(speaker_53, 17, 529, '. Our speaker is [Professor Alasdair Quennell], who has mapped').
rule(speaker_54, -2, [slot(speaker, [gap]), upto(7, any), word(['-', '.', ':', pm])]).
    counts(speaker_54, 23, 1610, 'reminder that Prof. [Dmitri Halvorsen] speaks today at 11').
rule(speaker_55, 5, [slot(speaker, [gap, also_before([',', chief, engineer, porto, who, will])])]).
    counts(speaker_55, 7, 47, 'April Dear colleagues, [Siobhán Ní Chearúil] (University of Carrowmore').
rule(speaker_56, 4, [slot(speaker, [gap, word(list(speaker_last_word))])]).
    counts(speaker_56, 9, 27, 'Indigo and Empire with [Farida Mansouri], Curator of Textiles').
rule(speaker_57, 4, [slot(speaker, [gap], [has(prefix([bae, har, jin]))])]).
    counts(speaker_57, 3, 48, 'Poetry upstairs [Desmond Achebe-Hart] reads from his new').
rule(speaker_58, -3, [slot(speaker, [gap], [has(shape(lower))])]).
    counts(speaker_58, 1, 398, 'Chemistry Organic Seminar Professor [Hye-jin Baek] Westmoor Institute of Technology').
rule(speaker_59, 3, [slot(speaker, [gap, also([name_end, opening])])]).
    counts(speaker_59, 12, 153, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_60, -4, [slot(speaker, [gap], [has(word(['(', dunleavy, marcy, olumide, what]))])]).
    counts(speaker_60, 1, 92, ', the seminar by [Dr. Olumide] Farrant will not be').
rule(speaker_61, 2, [slot(speaker, [gap]), lower_tag([in, vbz])]).
    counts(speaker_61, 11, 218, 'sleep, given by [Dr. Naomi Feldstrom] of the county health').
rule(speaker_62, 2, [slot(speaker, [part(early), gap])]).
    counts(speaker_62, 28, 841, 'sleep, given by [Dr. Naomi Feldstrom] of the county health').
rule(speaker_63, -4, [slot(speaker, [gap, space_before([line, paragraph])])]).
    counts(speaker_63, 0, 449, 'Department Seminar Presenter: [Dr. Anjali Thackeray Affiliation]: Coldwater Marine Laboratory').
rule(speaker_64, 4, [slot(speaker, [gap, word([center, deshmane, halvorsen, mbatha, oduya, rutherglen])])]).
    counts(speaker_64, 7, 21, 'LECTURE SERIES SPEAKER: [ELEANOR MBATHA] Chief Engineer, Two').
rule(speaker_65, -4, [slot(speaker, [line(last), gap])]).
    counts(speaker_65, 0, 233, 'Building 101 Hosted by [Professor Martin Ferreira]. Refreshments at 4').
rule(speaker_66, -4, [word([of, professor, 'siobhán']), slot(speaker, [gap])]).
    counts(speaker_66, 0, 54, ': A question of [Ilse Vandersloot] asks how fast the').
rule(speaker_67, 3, [slot(speaker, [gap], [has(also_before([chief, engineer, martin, mbatha, refreshments,
        who]))])]).
    counts(speaker_67, 5, 25, 'LECTURE SERIES SPEAKER: [ELEANOR MBATHA] Chief Engineer, Two').
rule(speaker_68, 3, [slot(speaker, [gap], [has(also_after([by, philippa]))])]).
    counts(speaker_68, 4, 54, 'April Dear colleagues, [Siobhán Ní Chearúil] (University of Carrowmore').
rule(speaker_69, 2, [slot(speaker, [gap]), any, any, word([of, the])]).
    counts(speaker_69, 11, 85, 'April Dear colleagues, [Siobhán Ní Chearúil] (University of Carrowmore').
rule(speaker_70, 2, [slot(speaker, [gap, space_after(line)])]).
    counts(speaker_70, 9, 133, 'sleep, given by [Dr. Naomi Feldstrom] of the county health').
rule(speaker_71, -2, [slot(speaker, [gap], [has(tag([cd, dt, nn, prp]))])]).
    counts(speaker_71, 1, 663, 'Chemistry Organic Seminar Professor [Hye-jin Baek] Westmoor Institute of Technology').
rule(speaker_72, 1, [lower_tag(nn), any, slot(speaker, [gap])]).
    counts(speaker_72, 31, 637, 'data science lunch: [Emeka Lindström] will talk about what').
rule(speaker_73, -2, [slot(speaker, [gap]), any, tag([',', in])]).
    counts(speaker_73, 2, 322, 'room change From: [Yusuf Karabulut] All, the projector').
rule(speaker_74, -1, [shape(lower), any, any, slot(speaker, [gap])]).
    counts(speaker_74, 17, 611, 'reminder that Prof. [Dmitri Halvorsen] speaks today at 11').

slot(time, [longest(10), within(paragraph), numbers(whole), first(shape(digits)), last(or([shape([letters,
        digits]), word('.')])), start(-11), scale(10), threshold(-6), repeat(12), further(-39)]).

rule(time_1, -12, [slot(time, [gap], [has(shape(capitalized))])]).
    counts(time_1, 0, 639, 'on May 21 at [11:00 AM Eastern.] In 45 minutes she').
rule(time_2, 14, [slot(time, [gap], [has(word(m))])]).
    counts(time_2, 7, 67, 'Dec. 9 at [9:00 a.m.] in Tennant Hall 3002').
rule(time_3, 14, [slot(time, [gap, and([shape([short, symbol, upper]), sense(['noun.act',
        'psychological_feature.n.01'])])])]).
    counts(time_3, 28, 53, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_4, -12, [slot(time, [gap], [has(capital_tag(in))])]).
    counts(time_4, 0, 378, ', on Dec. [9 at 9:00 a.m.] in Tennant Hall 3002').
rule(time_5, 7, [word(['*', ',', '2025', ':', at, coffee, '|']), slot(time, [gap])]).
    counts(time_5, 44, 406, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_6, 9, [slot(time, [gap, sense(['activity.n.01', 'matter.n.03', 'noun.act', 'noun.substance',
        'relation.n.01'])])]).
    counts(time_6, 31, 120, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_7, -7, [slot(time, [gap]), word(['.', a, m, p, pm])]).
    counts(time_7, 1, 257, ', March 22 at [10 a.m]. Everyone who comes').
rule(time_8, 9, [slot(time, [gap]), tag(in)]).
    counts(time_8, 17, 87, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_9, 6, [slot(time, [gap]), space_after(space)]).
    counts(time_9, 35, 624, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_10, -8, [slot(time, [gap], [crosses(line)])]).
    counts(time_10, 0, 354, ', January 15, [2025 8:00 a.m.] - 9:00').
rule(time_11, -9, [slot(time, [part(late), gap])]).
    counts(time_11, 1, 222, 'Tea is served from [3:30 pm] in the foyer.').
rule(time_12, 16, [slot(time, [gap, word(am)])]).
    counts(time_12, 5, 10, ', January 31 at [10:30 am] in Corliss Hall 6115').
rule(time_13, -5, [slot(time, [gap], [length(5, 10)])]).
    counts(time_13, 7, 707, ', May 4, [1:00 pm to 4:00 pm] Where: Fire Station').
rule(time_14, -7, [tag([nnp, to]), slot(time, [gap])]).
    counts(time_14, 2, 492, ':00 pm to [4:00 pm] Where: Fire Station').
rule(time_15, 7, [slot(time, [gap, sense(['metallic_element.n.01', 'noun.act',
        'psychological_feature.n.01'])])]).
    counts(time_15, 32, 117, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_16, 5, [word(['*', at, room]), slot(time, [gap])]).
    counts(time_16, 24, 244, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_17, -7, [slot(time, [gap]), space_after([line, paragraph])]).
    counts(time_17, 1, 174, 'in bats that commute [2:40 pm] Coffee 3:00').
rule(time_18, 6, [word(['2025', time]), any, slot(time, [gap])]).
    counts(time_18, 13, 78, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_19, -5, [slot(time, [gap], [has(shape(capital))])]).
    counts(time_19, 8, 679, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_20, -5, [shape(capital), slot(time, [gap])]).
    counts(time_20, 2, 523, '? Monday, April [28 | 5:00 pm] | Garrick Forum Speakers').
rule(time_21, -8, [slot(time, [gap], [has(mention(later))])]).
    counts(time_21, 0, 167, '. Pizza arrives at [6:15 PM], thanks to Lanternfish').
rule(time_22, 4, [slot(time, [gap, shape([short, symbol])])]).
    counts(time_22, 40, 380, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_23, 4, [slot(time, [gap, space_after([line, paragraph, wide])])]).
    counts(time_23, 18, 196, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_24, -6, [slot(time, [gap], [length(8, 10)])]).
    counts(time_24, 0, 339, ', May 4, [1:00 pm to 4:00 pm] Where: Fire Station').
rule(time_25, 5, [slot(time, [line_above(date), gap])]).
    counts(time_25, 8, 64, 'March 18 Time: [12:00 pm] Place: Corliss Hall').
rule(time_26, -4, [slot(time, [gap], [has(tag([',', in]))])]).
    counts(time_26, 0, 487, ': Thursday, Oct [2, 7pm], Ames Hall 12').
rule(time_27, 4, [slot(time, [gap]), any, tag(nnp)]).
    counts(time_27, 21, 233, ', February 9 at [2:00 PM] in Ferris Recital Hall').
rule(time_28, 3, [word([',', april, october]), upto(7, any), slot(time, [gap])]).
    counts(time_28, 34, 575, ', February 9 at [2:00 PM] in Ferris Recital Hall').
rule(time_29, -3, [slot(time, [gap], [length(6, 10)])]).
    counts(time_29, 5, 585, ', May 4, [1:00 pm to 4:00 pm] Where: Fire Station').
rule(time_30, 3, [slot(time, [gap], [has(word(['.', '00', '8', p]))])]).
    counts(time_30, 28, 549, 'Friday 19 September at [6.30pm] in the Reading Room').
rule(time_31, -3, [slot(time, [gap, space_after([none, paragraph])])]).
    counts(time_31, 6, 397, ', March 22 at [10 a.m]. Everyone who comes').
rule(time_32, 3, [slot(time, [word(['10', '11', '12', '16']), gap])]).
    counts(time_32, 13, 188, 'March 18 Time: [12:00 pm] Place: Corliss Hall').
rule(time_33, 3, [shape([capital, digits]), any, slot(time, [gap])]).
    counts(time_33, 35, 488, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_34, 4, [slot(time, [gap]), word(['*', '-', '>', eastern, in, on, place, provost])]).
    counts(time_34, 26, 58, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_35, -3, [slot(time, [gap], [has(sense(['event.n.01', 'measure.n.02']))])]).
    counts(time_35, 28, 630, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_36, 3, [slot(time, [gap, tag(['.', nn])], [has(lower_tag([nn, vbp]))])]).
    counts(time_36, 31, 203, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_37, -3, [word(['-', '00', '11', '30', by, from, is, to]), upto(7, any), slot(time, [gap])]).
    counts(time_37, 4, 399, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_38, -3, [slot(time, [space_after(space), gap])]).
    counts(time_38, 3, 434, ', March 22 at [10 a.m]. Everyone who comes').
rule(time_39, 4, [slot(time, [gap]), upto(7, any), word([may, room])]).
    counts(time_39, 10, 98, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_40, 4, [slot(time, [gap]), word([',', '-', at, everyone, on])]).
    counts(time_40, 12, 100, 'time as usual, [2 pm] on Wednesday, Feb').
rule(time_41, -2, [slot(time, [gap], [has(word([',', '12', '2025', '4', '40', '45', '5', at]))])]).
    counts(time_41, 12, 579, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_42, -4, [slot(time, [line(last), gap])]).
    counts(time_42, 0, 146, 'A reception follows at [5:45 p.m.] in the atrium.').
rule(time_43, -5, [slot(time, [gap], [has(tag(','))])]).
    counts(time_43, 0, 145, ': Thursday, Oct [2, 7pm], Ames Hall 12').
rule(time_44, -5, [slot(time, [prefix('202'), gap])]).
    counts(time_44, 0, 80, ', January 15, [2025 8:00 a.m.] - 9:00').
rule(time_45, -2, [shape(letters), any, any, slot(time, [gap])]).
    counts(time_45, 24, 870, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_46, 2, [slot(time, [gap, word(['.', '00', noon])])]).
    counts(time_46, 11, 169, 'Dec. 9 at [9:00 a.m.] in Tennant Hall 3002').
rule(time_47, -3, [slot(time, [tag(cd)])]).
    counts(time_47, 0, 141, 'loose gravel Dates: [21]-Feb-25').
rule(time_48, 4, [slot(time, [gap], [has(word(['7', noon]))])]).
    counts(time_48, 7, 97, '11 December 2024 at [7:00 pm] in the Assembly Rooms').
rule(time_49, 4, [slot(time, [gap]), word(['-', in])]).
    counts(time_49, 17, 36, '5 November 2025 at [5:30 pm] in the Moot Court').
rule(time_50, -3, [slot(time, [gap], [has(suffix(['25', in, to]))])]).
    counts(time_50, 0, 321, ', May 4, [1:00 pm to 4:00 pm] Where: Fire Station').
rule(time_51, -3, [slot(time, [gap]), sense(['noun.act', 'noun.communication', 'noun.time'])]).
    counts(time_51, 0, 187, '11 Nov 2025 at [10:26] Subject: Special seminar').
rule(time_52, -2, [slot(time, [gap, shape([capital, letter])])]).
    counts(time_52, 8, 408, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_53, -3, [slot(time, [gap], [has(sense(['fundamental_quantity.n.01', 'group.n.01']))])]).
    counts(time_53, 0, 354, ', on Dec. [9 at 9:00 a.m.] in Tennant Hall 3002').
rule(time_54, -4, [lower_tag(unknown), slot(time, [gap])]).
    counts(time_54, 0, 225, ': Thursday, Oct [2, 7pm], Ames Hall 12').
rule(time_55, -3, [slot(time, [space_before(space), gap])]).
    counts(time_55, 39, 1085, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_56, -2, [slot(time, [gap], [has(word(['-', '4', '9', in, place]))])]).
    counts(time_56, 5, 312, ':00 pm to [4:00 pm] Where: Fire Station').
rule(time_57, -2, [slot(time, [gap]), upto(7, any), word(['.', pm, roberta])]).
    counts(time_57, 24, 764, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_58, -3, [slot(time, [mention(only)])]).
    counts(time_58, 0, 131, 'loose gravel Dates: [21]-Feb-25').
rule(time_59, -2, [slot(time, [gap]), any, shape(lower)]).
    counts(time_59, 10, 337, 'Tea is served from [3:30 pm] in the foyer.').
rule(time_60, -3, [slot(time, [line_below([subject, time]), gap])]).
    counts(time_60, 0, 96, '11 Nov 2025 at [10:26] Subject: Special seminar').
rule(time_61, -2, [word([a, may, should, the]), upto(7, any), slot(time, [gap])]).
    counts(time_61, 10, 340, 'Tea is served from [3:30 pm] in the foyer.').
rule(time_62, -2, [slot(time, [gap, mention(only)])]).
    counts(time_62, 8, 623, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_63, -2, [slot(time, [gap], [has(shape(digits4))])]).
    counts(time_63, 0, 201, ', January 15, [2025 8:00 a.m.] - 9:00').
rule(time_64, -2, [slot(time, [gap]), any, any, shape(lower)]).
    counts(time_64, 3, 366, 'Tea is served from [3:30 pm] in the foyer.').
rule(time_65, -1, [slot(time, [line_last(['.', '2025']), gap])]).
    counts(time_65, 15, 510, 'Tea is served from [3:30 pm] in the foyer.').
rule(time_66, -1, [slot(time, [gap]), any, space_after(space)]).
    counts(time_66, 29, 651, 'AM End time: [12:30 PM] Location: Life Sciences').
rule(time_67, 3, [slot(time, [gap, also(late)])]).
    counts(time_67, 4, 19, ', February 9 at [2:00 PM] in Ferris Recital Hall').

list(date_following_word, ['!', ',', anneke, at, carlos, dear, start, time, with]).
list(date_inside_sense, ['causal_agent.n.01', 'group.n.01', 'living_thing.n.01', 'location.n.01',
        'matter.n.03', 'noun.act', 'noun.person', 'noun.substance', 'psychological_feature.n.01',
        'relation.n.01']).
list(date_inside_prefix, ['202', apr, dec, jul, oct, sat, sep, thu, wed]).
list(date_last_word, ['11', '2025', '21', '5', am, april, feb, july, may, november]).
list(date_first_word, ['10', '9', dec, dr, friday, monday, professor, sunday, wednesday]).
list(date_preceding_word, [',', '-', '/', '02', and, by, dr, for, will]).
list(location_inside_sense, ['actor.n.01', 'artifact.n.01', 'biologist.n.01', 'center.n.01', 'gathering.n.01',
        'geographic_point.n.01', 'movement.n.03', 'noun.artifact', 'passerine.n.01', 'space.n.01']).
list(location_inside_word, [auditorium, b, baek, brannock, finch, forum, life, old, room, zoom]).
list(location_following_word, ['.', '2', '>', affiliation, committee, free, hosted, learn, on, this, works]).
list(location_inside_word_2, ['\'', '-', '140', aisha, auditorium, brannigan, cellar, daughter, foundry, loft,
        old, professor, s, sherrington, zoom]).
list(location_first_word, [aisha, aspen, clore, finch, garrick, innovation, maxwell, philippa, tariq, zoom]).
list(speaker_following_word, ['(', ',', affiliation, associate, from, has, is, on, reads, studio, subject,
        succeeded, title, westmoor, will]).
list(speaker_inside_sense, ['act.n.02', 'adj.all', 'artifact.n.01', 'knowledge_domain.n.01', 'measure.n.02',
        'noun.act', 'noun.artifact', 'noun.group', 'noun.time', 'point.n.02', 'social_group.n.01']).
list(speaker_inside_word, [',', '12', '4', ':', alma, chief, patricia, reinholt, umeh]).
list(speaker_first_word, [aisha, beatriz, bernadette, dr, eleanor, emeka, garrick, ibrahim, jonah, justice,
        lena, mateus, noor, philippa, priyanka, professor, rohan, 'siobhán', teodor, zoom]).
list(speaker_inside_word_2, ['-', anjali, arthur, auditorium, belcourt, belmonte, captain, pask, professor,
        salgueiro, tariq]).
list(speaker_inside_sense_2, ['leader.n.01', 'location.n.01', 'matter.n.03', 'measure.n.02', 'noun.artifact',
        'noun.location', 'noun.time', 'relation.n.01', 'verb.social']).
list(speaker_last_word, [achterberg, baek, brannigan, etxeberri, fairweather, mansouri, marchetti, okonedo,
        toure]).

trained_on(['0435d8fb7545', '0bb151e69a3c', '0ebc32b4c8dd', '101d42d90ee9', '259175ced5d3', '27d81f7b7ebe',
        '2dfa6fe06d83', '2fa9c22bb762', '376afac1bc6d', '39e5d706de64', '441d2a84cca4', '4858240a0219',
        '4a3856971b35', '4a641287b46a', '4c4d896b6436', '4f48172e5fe1', '50963b0e7007', '580f57da9744',
        '6541e67fdb70', '66d27638b83f', '6c4da842f1ac', '6f2da13c4aa8', '80e096d032fd', '97003a5fd5fd',
        '9857b65ed3d3', '993945f683cd', '9c6197b94031', a419828bd0e2, a6f384533315, bb542d560640,
        bf02b0cf12d7, c0b12329bbec, c313478d14be, c98a2a762f45, cfc73764f262, d1afd3e05b2e, db17e9c7cfbe,
        db5a6c91e4bb, dd171245bc45, dff40f6a8847, e5ab9dfc7ed2, e843c6706062, ec6fd1f9573c, fabcebcd2019,
        fbf263909f83]).

as_learned(['comment ddc557', 'comment 2ce7a6', 'comment 518419', 'comment 1e1670', 'the header d1b2aa',
        'slot date ad25c7', 'longest of date 01d31f', 'within of date 6a0ef8', 'numbers of date 930b4c',
        'first of date 42d198', 'last of date 5be66d', 'start of date a05955', 'scale of date d1bd0b',
        'threshold of date 6a8852', 'repeat of date 08e2d0', 'further of date 8e874c', 'rule date_1 b9e4eb',
        'rule date_2 2320dc', 'rule date_3 e79a1e', 'rule date_4 1ff112', 'rule date_5 a9ba98',
        'rule date_6 3ac342', 'rule date_7 f3050f', 'rule date_8 ab5664', 'rule date_9 62d5e5',
        'rule date_10 106268', 'rule date_11 f42701', 'rule date_12 475ea4', 'rule date_13 f590a9',
        'rule date_14 04320e', 'rule date_15 cd92ae', 'rule date_16 440d18', 'rule date_17 2fee10',
        'rule date_18 47b56f', 'rule date_19 d090cb', 'rule date_20 c7ef5d', 'rule date_21 4baf3e',
        'rule date_22 6a504a', 'rule date_23 fda634', 'rule date_24 d8d89f', 'rule date_25 3cd32b',
        'rule date_26 78261b', 'rule date_27 a67894', 'rule date_28 cbcd7a', 'rule date_29 90524d',
        'rule date_30 1367f3', 'rule date_31 87f467', 'rule date_32 0c56a1', 'rule date_33 e91fa9',
        'rule date_34 e867f9', 'rule date_35 cf170f', 'rule date_36 4d8461', 'rule date_37 cac787',
        'rule date_38 cb5d3e', 'rule date_39 96dd83', 'rule date_40 970aae', 'rule date_41 7c2f80',
        'rule date_42 9141b3', 'rule date_43 77f57d', 'rule date_44 17b118', 'rule date_45 dffe69',
        'rule date_46 f06eb8', 'rule date_47 47b38f', 'rule date_48 670d70', 'rule date_49 84b584',
        'rule date_50 4acdeb', 'rule date_51 f2717f', 'rule date_52 a39ebf', 'rule date_53 8fdadd',
        'rule date_54 d88297', 'rule date_55 e625db', 'rule date_56 0866b2', 'rule date_57 72e283',
        'rule date_58 aaa18c', 'rule date_59 da44d3', 'rule date_60 56c9ec', 'rule date_61 670f8c',
        'rule date_62 45fe65', 'rule date_63 08b5e2', 'rule date_64 ba789f', 'rule date_65 4aef7d',
        'rule date_66 49ce04', 'rule date_67 f63195', 'rule date_68 0a258f', 'rule date_69 24a48d',
        'rule date_70 67703c', 'rule date_71 7066b1', 'rule date_72 d4d70f', 'rule date_73 c81eeb',
        'slot location ad25c7', 'longest of location 01d31f', 'within of location 6a0ef8',
        'numbers of location 930b4c', 'first of location cbc282', 'last of location 5be66d',
        'start of location fe5453', 'scale of location d1bd0b', 'threshold of location 6a8852',
        'repeat of location 08e2d0', 'further of location bf1cf3', 'usually of location b7f656',
        'rule location_1 44252d', 'rule location_2 e8a7cf', 'rule location_3 7f7d6a',
        'rule location_4 8a8d64', 'rule location_5 4ca7e7', 'rule location_6 fee584',
        'rule location_7 440213', 'rule location_8 3c4d48', 'rule location_9 aa8355',
        'rule location_10 cbe4e7', 'rule location_11 51e2e7', 'rule location_12 bb0f94',
        'rule location_13 e08cf0', 'rule location_14 c5ea26', 'rule location_15 5f1165',
        'rule location_16 66fc09', 'rule location_17 07eaae', 'rule location_18 477eae',
        'rule location_19 53d1c5', 'rule location_20 6113f8', 'rule location_21 0c0401',
        'rule location_22 0404a1', 'rule location_23 d5ccca', 'rule location_24 525cd6',
        'rule location_25 6dc702', 'rule location_26 d8fd45', 'rule location_27 da7465',
        'rule location_28 12f0c7', 'rule location_29 bd9016', 'rule location_30 ddd499',
        'rule location_31 cf65c5', 'rule location_32 20661c', 'rule location_33 af9c90',
        'rule location_34 8f8d76', 'rule location_35 82e27c', 'rule location_36 af1360',
        'rule location_37 f51f4c', 'rule location_38 da913a', 'rule location_39 a88ec9',
        'rule location_40 8d38ef', 'rule location_41 12d66d', 'rule location_42 ee2fcd',
        'rule location_43 f37124', 'rule location_44 fc4d67', 'rule location_45 dd75de',
        'rule location_46 272eeb', 'rule location_47 d8d6e5', 'rule location_48 18ff7a',
        'rule location_49 03feed', 'rule location_50 3d6610', 'rule location_51 e07695',
        'rule location_52 2a1448', 'rule location_53 6ac4bf', 'rule location_54 4cbc26',
        'rule location_55 fe7aec', 'rule location_56 a11449', 'rule location_57 860f4b',
        'rule location_58 f5d939', 'rule location_59 f4aa97', 'rule location_60 5f1501',
        'rule location_61 9319df', 'rule location_62 908c29', 'rule location_63 f51553',
        'rule location_64 02868d', 'rule location_65 689da9', 'rule location_66 89064f',
        'rule location_67 c2a9f5', 'rule location_68 7a9930', 'rule location_69 b26792',
        'rule location_70 bf4264', 'rule location_71 505304', 'rule location_72 a71581',
        'rule location_73 acbccd', 'slot speaker ad25c7', 'longest of speaker 59c2d0',
        'within of speaker 6a0ef8', 'numbers of speaker 930b4c', 'first of speaker cbc282',
        'last of speaker c96bad', 'start of speaker 7b1c6b', 'scale of speaker d1bd0b',
        'threshold of speaker 6a8852', 'repeat of speaker c37dc9', 'further of speaker ffcc01',
        'rule speaker_1 6ac1ea', 'rule speaker_2 c0fb52', 'rule speaker_3 76f9e6', 'rule speaker_4 9fc429',
        'rule speaker_5 8a6d08', 'rule speaker_6 5b2500', 'rule speaker_7 a4f3a9', 'rule speaker_8 2ca505',
        'rule speaker_9 e08533', 'rule speaker_10 b5fd4d', 'rule speaker_11 0329cb', 'rule speaker_12 e06413',
        'rule speaker_13 987155', 'rule speaker_14 2419d6', 'rule speaker_15 413889',
        'rule speaker_16 56901d', 'rule speaker_17 d559fc', 'rule speaker_18 c700e9',
        'rule speaker_19 a00fe7', 'rule speaker_20 64dcbb', 'rule speaker_21 d245c8',
        'rule speaker_22 9d5c5d', 'rule speaker_23 928a2e', 'rule speaker_24 e013a6',
        'rule speaker_25 98127d', 'rule speaker_26 8dca24', 'rule speaker_27 c8431f',
        'rule speaker_28 565d6e', 'rule speaker_29 1954b4', 'rule speaker_30 260183',
        'rule speaker_31 7c6df5', 'rule speaker_32 7d1e85', 'rule speaker_33 1d9fee',
        'rule speaker_34 a924ef', 'rule speaker_35 41d91e', 'rule speaker_36 e383fb',
        'rule speaker_37 e092f3', 'rule speaker_38 419840', 'rule speaker_39 b436c7',
        'rule speaker_40 52cf2d', 'rule speaker_41 f2e3b1', 'rule speaker_42 c13102',
        'rule speaker_43 f6d6ce', 'rule speaker_44 ce8dc9', 'rule speaker_45 b2cd52',
        'rule speaker_46 5ca05d', 'rule speaker_47 906f94', 'rule speaker_48 c40b7d',
        'rule speaker_49 68190e', 'rule speaker_50 058625', 'rule speaker_51 b5f451',
        'rule speaker_52 c11872', 'rule speaker_53 e47e98', 'rule speaker_54 1d219e',
        'rule speaker_55 ec8bfd', 'rule speaker_56 bebb50', 'rule speaker_57 cc5133',
        'rule speaker_58 a2930b', 'rule speaker_59 cdc36d', 'rule speaker_60 931487',
        'rule speaker_61 39139b', 'rule speaker_62 e47869', 'rule speaker_63 9a7f01',
        'rule speaker_64 e43ba3', 'rule speaker_65 b24597', 'rule speaker_66 21b39e',
        'rule speaker_67 63a7c2', 'rule speaker_68 d071fe', 'rule speaker_69 abb069',
        'rule speaker_70 318b73', 'rule speaker_71 cf1b47', 'rule speaker_72 e4da2c',
        'rule speaker_73 cbaa7c', 'rule speaker_74 ca1255', 'slot time ad25c7', 'longest of time bc7eb2',
        'within of time 6a0ef8', 'numbers of time 930b4c', 'first of time 127f39', 'last of time 3cf46f',
        'start of time ce7041', 'scale of time d1bd0b', 'threshold of time 6a8852', 'repeat of time 08e2d0',
        'further of time 0685b2', 'rule time_1 939e53', 'rule time_2 10c98c', 'rule time_3 0bffb3',
        'rule time_4 ac7e9f', 'rule time_5 88edb1', 'rule time_6 e17749', 'rule time_7 c48df0',
        'rule time_8 627785', 'rule time_9 a292a4', 'rule time_10 d82e4e', 'rule time_11 6118a9',
        'rule time_12 5bf11c', 'rule time_13 c86917', 'rule time_14 7302f7', 'rule time_15 a89c15',
        'rule time_16 48aaad', 'rule time_17 b764c0', 'rule time_18 55e180', 'rule time_19 7dd74a',
        'rule time_20 057814', 'rule time_21 93e302', 'rule time_22 b08f97', 'rule time_23 5121f9',
        'rule time_24 3f20bf', 'rule time_25 749c80', 'rule time_26 557845', 'rule time_27 f33254',
        'rule time_28 a1d56f', 'rule time_29 d2d69d', 'rule time_30 a2b81e', 'rule time_31 fc6f63',
        'rule time_32 21ca21', 'rule time_33 f03fd5', 'rule time_34 318717', 'rule time_35 5992b6',
        'rule time_36 85f1e8', 'rule time_37 e1e9d1', 'rule time_38 3433b6', 'rule time_39 11809c',
        'rule time_40 a98ad4', 'rule time_41 d2e0ca', 'rule time_42 4fc0b0', 'rule time_43 93df3a',
        'rule time_44 235eb1', 'rule time_45 b6be83', 'rule time_46 3400f0', 'rule time_47 e86b44',
        'rule time_48 fdc6c5', 'rule time_49 df83c6', 'rule time_50 648526', 'rule time_51 0d6b38',
        'rule time_52 63819d', 'rule time_53 7389d1', 'rule time_54 49e939', 'rule time_55 31cdc1',
        'rule time_56 d3e525', 'rule time_57 9407f4', 'rule time_58 c293ab', 'rule time_59 99c4d6',
        'rule time_60 9736da', 'rule time_61 ea9e5e', 'rule time_62 e8f85b', 'rule time_63 589f8a',
        'rule time_64 753da6', 'rule time_65 f49b10', 'rule time_66 4cc930', 'rule time_67 4c380f',
        'list date_following_word 40e0df', 'list date_inside_sense 1b147b', 'list date_inside_prefix e8704f',
        'list date_last_word 8c381f', 'list date_first_word 6d1e08', 'list date_preceding_word 6f0c4a',
        'list location_inside_sense 0758ce', 'list location_inside_word 38ccb1',
        'list location_following_word ef6a86', 'list location_inside_word_2 64fbeb',
        'list location_first_word 3d5272', 'list speaker_following_word 844565',
        'list speaker_inside_sense f59a30', 'list speaker_inside_word 69bec1',
        'list speaker_first_word 67e7f2', 'list speaker_inside_word_2 2a6ac8',
        'list speaker_inside_sense_2 d863a5', 'list speaker_last_word a572bc']).
