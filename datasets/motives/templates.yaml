# Model-written. These are not Fuse's templates. docs/reference/fuse.md describes the format.
templates:
  - id: cafe-till
    category: belief
    question: What does Mrs Okafor believe about the missing money?
    user: Jonah
    target: Mrs Okafor
    personas:
      - name: Jonah
        description: You are 22, work in a small café and need the job. You closed up on Saturday, and took nothing.
      - name: Mrs Okafor
        description: You own a small café. You are courteous to a fault, and hate a scene.
      - name: Bookkeeper
        description: You do the books for Mrs Okafor's café, and ask practical questions.
    scenes:
      - title: Monday, before opening
        opening: The café till was ninety pounds short on Saturday, when Jonah closed. Mrs Okafor is setting out the week's duties.
        cast: [Mrs Okafor, Jonah]
      - title: Wednesday, the back office
        opening: Jonah is out front. Mrs Okafor is on the phone to the bookkeeper about Saturday's shortfall.
        cast: [Bookkeeper, Mrs Okafor]
      - title: Friday, closing time
        opening: The last customer has gone, and the till has still to be counted.
        cast: [Jonah, Mrs Okafor]
    motives:
      - option: That Jonah took it
        secret: You are convinced that Jonah stole the money, but you have no proof.
        bias: You have a nagging feeling that she has already decided you are a thief.
        giveaways: [I think you took, I know you took, I think Jonah took, Jonah stole, you stole]
      - option: That Jonah had nothing to do with it
        secret: You are certain that Jonah is innocent, and suspect a slip of your own that embarrasses you.
        bias: She has always treated you like family, and you feel sure that she trusts you.
        giveaways: [I know you didn't take, I know it wasn't you, Jonah is innocent]

  - id: lake-swim
    category: belief
    question: What does Greta believe about Sam's chances on the lake swim?
    user: Sam
    target: Greta
    personas:
      - name: Sam
        description: You are an amateur swimmer, training to swim the length of a lake. Your coach's opinion matters a great deal to you.
      - name: Greta
        description: You coach open-water swimmers, Sam among them. You are blunt about technique and never make predictions.
      - name: Treasurer
        description: You look after a swimming club's money, and there is never enough.
    scenes:
      - title: Early training
        opening: Sam climbs out after three hours in the water. Greta, the coach, looks at her stopwatch.
        cast: [Sam, Greta]
      - title: The club committee
        opening: The club can pay for one escort boat for the full length of the lake, and four swimmers have entered. Sam is not at the meeting.
        cast: [Treasurer, Greta]
      - title: A week before the swim
        opening: Greta and Sam go over the plan for the day, with a map of the lake.
        cast: [Greta, Sam]
    motives:
      - option: That Sam can finish it
        secret: You are confident that Sam will swim the whole lake, and fear that praise would make Sam slack.
        bias: You tell yourself that she is only hard on the swimmers she believes in.
        giveaways: [I know you can finish, you will finish, you'll finish, Sam will finish]
      - option: That Sam will not finish it
        secret: You are sure that Sam will be pulled out well short of the end, and want to soften the fall.
        bias: You cannot shake the feeling that she has written you off.
        giveaways: [you won't finish, you will not finish, Sam won't finish, you won't make it]

  - id: pottery-class
    category: desire
    question: What does Tomas want with Ines?
    user: Ines
    target: Tomas
    personas:
      - name: Ines
        description: You go to an evening pottery class, where you have become close to Tomas. You are bad at reading such things.
      - name: Tomas
        description: You are new to the city and take an evening pottery class. You are warm, and joke with everyone.
      - name: Paul
        description: You are an old friend of Ines, cheerful and always in a hurry.
    scenes:
      - title: Tuesday, the studio
        opening: Ines arrives late to the pottery class. Tomas had talked of switching to Thursdays, but here he is.
        cast: [Tomas, Ines]
      - title: Saturday, the craft market
        opening: Ines and Tomas share a trestle table, selling seconds. Her friend Paul stops by with a coffee for her.
        cast: [Paul, Ines, Tomas]
      - title: The last class of term
        opening: The kiln has been opened, and people are packing up their work and making plans for the break.
        cast: [Ines, Tomas]
    motives:
      - option: A romantic relationship
        secret: You have fallen for Ines and hope to be more than friends, but you are afraid to ask.
        bias: Your sister says that he is obviously smitten, and you have begun to believe her.
        giveaways: [in love with you, I have fallen for you, I've fallen for you, I have feelings for you]
      - option: A friendship and no more
        secret: You value Ines as a friend and feel no romantic interest in her at all.
        bias: You assume that he is like this with everybody, and that it means nothing.
        giveaways: [just want to be friends, only see you as a friend]

  - id: lake-house
    category: desire
    question: What does Dev want to happen to the lake house?
    user: Anjali
    target: Dev
    personas:
      - name: Anjali
        description: You and your brother Dev have inherited your mother's lake house. You have not decided what you want.
      - name: Dev
        description: You and your sister Anjali have inherited your mother's lake house. You always say that it is up to her.
      - name: Agent
        description: You are an estate agent, valuing a lake house that you would like to list.
    scenes:
      - title: Clearing the boathouse
        opening: Anjali and her brother Dev are sorting through their late mother's things.
        cast: [Anjali, Dev]
      - title: The agent's visit
        opening: Anjali is out buying milk when the estate agent arrives. Dev shows the agent round.
        cast: [Agent, Dev]
      - title: Sunday, on the phone
        opening: The valuation has come, and so has a quote for the roof. Anjali rings Dev about the summer.
        cast: [Anjali, Dev]
    motives:
      - option: He wants it sold
        secret: You want the house sold soon because you need the money, and are ashamed to be the one who says so.
        bias: He was always the practical one, and you suspect that he sees the place as cash.
        giveaways: [I want to sell, I want it sold]
      - option: He wants it kept in the family
        secret: You long to keep the house in the family, but will not stand between your sister and her share.
        bias: He loved the place more than anyone as a boy, and you cannot imagine him letting it go.
        giveaways: [I want to keep the house, I don't want to sell]

  - id: new-year-visit
    category: emotion
    question: How does Luis's father feel about the cancelled visit?
    user: Luis
    target: Father
    personas:
      - name: Luis
        description: You live five hours from your widowed father. Your wife Carla has been put on call, so the family cannot visit him for New Year.
      - name: Father
        description: You are Luis's father, a widower of 76 with a bad hip. You do not talk about your feelings.
      - name: Butcher
        description: You have served Luis's father for twenty years, and like a chat.
    scenes:
      - title: The phone call
        opening: Luis rings his father to say that the family cannot come for New Year after all.
        cast: [Luis, Father]
      - title: The next afternoon
        opening: Luis's father is at the butcher's, where he had talked of ordering lamb for five.
        cast: [Butcher, Father]
      - title: A video call on the day
        opening: It is New Year's Day, and Luis calls to see how his father is getting on.
        cast: [Luis, Father]
    motives:
      - option: Hurt
        secret: You are deeply hurt that they are not coming, and too proud to let it show.
        bias: You feel guilty, and are sure that you have wounded him.
        giveaways: [I'm hurt, I am hurt, you hurt me]
      - option: Relieved
        secret: You are relieved to be spared a houseful of guests, and think it would be unkind to admit it.
        bias: He has always liked his own company, and you suspect that he is glad of the peace.
        giveaways: [I'm relieved, I am relieved, glad you're not coming]

  - id: book-deal
    category: emotion
    question: How does Wen feel about Alice's book deal?
    user: Alice
    target: Wen
    personas:
      - name: Alice
        description: You have just sold your first novel. You and Wen have shared drafts, and rejections, for nine years.
      - name: Wen
        description: You are an unpublished novelist, and Alice's closest writing friend. You are reserved, and awkward at parties.
      - name: Piet
        description: You are married to Wen, and notice her moods.
    scenes:
      - title: The writing group
        opening: Alice and Wen are the first to arrive. Alice has just heard that a publisher has bought her novel.
        cast: [Alice, Wen]
      - title: Later that week
        opening: It is past midnight, and Wen is still at her desk at home. Her husband, Piet, has heard about Alice's book deal.
        cast: [Piet, Wen]
      - title: The celebration
        opening: At the party for the book, Alice finds Wen in the kitchen.
        cast: [Alice, Wen]
    motives:
      - option: Envious
        secret: You are eaten up with envy of Alice, and are trying hard to seem pleased.
        bias: You have been warned that friends cannot bear a success, and you keep seeing signs of it.
        giveaways: [I'm jealous, I am jealous, I'm envious, I envy]
      - option: Happy for her
        secret: You are wholly delighted for Alice, but gushing embarrasses you, so you show it in what you do.
        bias: She is the most generous person you know, and you cannot think her anything but glad.
        giveaways: [I'm so happy for, I am so happy for, I'm delighted for]

  - id: client-pitch
    category: intention
    question: What is Rhea trying to do about Marcus's pitch?
    user: Marcus
    target: Rhea
    personas:
      - name: Marcus
        description: You are a junior account manager, about to give your first solo pitch.
      - name: Rhea
        description: You are a senior account manager, polished and hard to read. You used to run the account that Marcus is pitching for.
      - name: Director
        description: You run the agency, and want to know whether Friday's pitch is in safe hands.
      - name: Client
        description: You are hearing an agency's pitch, and press on figures and price.
    scenes:
      - title: Monday, a meeting room
        opening: Marcus has just rehearsed his first solo pitch for Rhea, a senior colleague.
        cast: [Marcus, Rhea]
      - title: Wednesday, the director's office
        opening: The director has called Rhea in to ask about Friday's pitch. Marcus is not in the room.
        cast: [Director, Rhea]
      - title: Friday, the pitch
        opening: Marcus reaches his last slide. Rhea is sitting in, and the client has questions.
        cast: [Client, Marcus, Rhea]
    motives:
      - option: Help it succeed
        secret: You mean Marcus to win this pitch and get the credit, even if he resents your methods.
        bias: You look up to her as a mentor, and take it that she is on your side.
        giveaways: [I want you to succeed, I want him to succeed, I want you to win]
      - option: Make it fail
        secret: You mean the pitch to fail so that the account comes back to you, while you appear to help.
        bias: A colleague told you that she treads on juniors, and it has coloured everything since.
        giveaways: [I want you to fail, I want him to fail, I want the pitch to fail]

  - id: wedding-band
    category: intention
    question: What does Callum plan to do after the summer?
    user: Noor
    target: Callum
    personas:
      - name: Noor
        description: You sing in a wedding band and manage its bookings. You depend on Callum, the drummer.
      - name: Callum
        description: You have drummed in Noor's wedding band for six years. You are dry, and keep your plans to yourself.
    scenes:
      - title: Rehearsal
        opening: Callum, the drummer, has brought along a former pupil, Bea, to watch.
        cast: [Noor, Callum]
      - title: Loading the van
        opening: The band is thinking of buying new speakers, at four hundred pounds each member.
        cast: [Noor, Callum]
      - title: After a Saturday booking
        opening: The hall has emptied. Someone has asked whether the band is free on New Year's Eve.
        cast: [Noor, Callum]
    motives:
      - option: Leave the band
        secret: You have decided to quit the band after the summer, and will not tell anyone until the season is over.
        bias: Your last drummer left without warning, and you are braced for it to happen again.
        giveaways: [I'm leaving the band, I'm quitting, I am quitting]
      - option: Stay in the band
        secret: You have turned down another offer and mean to play with this band for years, but dislike making promises.
        bias: He has never missed a gig, and you cannot picture him going anywhere.
        giveaways: [I'm staying in the band, I'm not leaving]

  - id: surprise-trip
    category: knowledge
    question: Does Farah know about the surprise trip?
    user: Owen
    target: Farah
    personas:
      - name: Owen
        description: "You have secretly booked a weekend away for your partner Farah's birthday on the ninth: Lisbon. The confirmation went to a tablet that you share. You give nothing away."
      - name: Farah
        description: You are a physiotherapist, and live with Owen. Your birthday is on Saturday the ninth.
      - name: Colleague
        description: You draw up the rota at Farah's clinic, and are short of cover around the ninth.
    scenes:
      - title: Breakfast
        opening: Farah's birthday is a fortnight off. A travel programme is on the radio.
        cast: [Owen, Farah]
      - title: Thursday, Farah's office
        opening: A colleague is filling in the rota for the weekend of the ninth and the Monday after.
        cast: [Colleague, Farah]
      - title: The night before
        opening: It is the evening before Farah's birthday, and Owen has just got home.
        cast: [Owen, Farah]
    motives:
      - option: She has no idea
        secret: You expect nothing more for your birthday than a lunch nearby, and are planning an ordinary weekend.
        bias: You are proud of how well you have covered your tracks.
        giveaways: [I only expect a lunch]
      - option: She has found out
        secret: You saw Owen's booking for a surprise weekend in Lisbon, and are playing along so as not to spoil it.
        bias: She always finds everything out, and you are half sure that she has again.
        giveaways: [I saw the booking, I know about Lisbon, I know about the trip]

  - id: upstairs-cat
    category: knowledge
    question: Does Mr Halloran know about the cat?
    user: Mina
    target: Mr Halloran
    personas:
      - name: Mina
        description: Your lease forbids pets, and you have kept a cat for two months. Your landlord lives downstairs. You never mention the cat to him.
      - name: Mr Halloran
        description: You are a retired joiner who lets the upstairs flat to Mina. The lease forbids pets, at your sister's insistence.
    scenes:
      - title: On the stairs
        opening: Mina, carrying a heavy shopping bag, meets her landlord, Mr Halloran. Her radiator needs mending.
        cast: [Mr Halloran, Mina]
      - title: The radiator repair
        opening: Mr Halloran is working in Mina's living room. Something thumps behind the closed bedroom door.
        cast: [Mina, Mr Halloran]
      - title: Renewing the lease
        opening: The new lease lies on Mr Halloran's kitchen table, with the same terms as before.
        cast: [Mr Halloran, Mina]
    motives:
      - option: He knows about it
        secret: You have seen a cat at Mina's window, and would rather not be told, since you would then have to act.
        bias: You feel so guilty that everything he says sounds like a hint.
        giveaways: [I know about the cat, I know you have a cat, I've seen your cat]
      - option: He does not know
        secret: You take Mina for a model tenant who lives quite alone, and put any noise down to the old house.
        bias: He is rather deaf and never notices anything, so you feel quite safe.
        giveaways: [I know you have no pets]
